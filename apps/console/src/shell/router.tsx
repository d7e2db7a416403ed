import { Button } from "@mantine/core";
import { errorMessage } from "@switchyard/protocol";
import { SignpostBig, TriangleAlert } from "lucide-react";
import { lazy, type ReactNode, Suspense } from "react";
import { createBrowserRouter, Link, type RouteObject, useRouteError } from "react-router";
import { EmptyState, Loading } from "../ui/states.tsx";
import type { View } from "../view.ts";
import { Shell } from "./shell.tsx";
import { views } from "./views.ts";

function NotFound(): ReactNode {
  const action = (
    <Button component={Link} to="/">
      Go to the overview
    </Button>
  );
  return <EmptyState icon={SignpostBig} title="There is no page at this address" action={action} />;
}

function Crashed(): ReactNode {
  const action = <Button onClick={() => location.reload()}>Reload</Button>;
  return (
    <EmptyState icon={TriangleAlert} title="This view could not be shown" action={action}>
      {errorMessage(useRouteError())}. If the gateway was updated or away, a reload mends this.
    </EmptyState>
  );
}

function routeOf(view: View): RouteObject {
  const Page = lazy(view.page);
  return {
    path: view.path === "/" ? "/" : `${view.path}/*`,
    errorElement: <Crashed />,
    element: (
      <Suspense key={view.path} fallback={<Loading />}>
        <title>{`${view.title} · Switchyard`}</title>
        <Page />
      </Suspense>
    ),
  };
}

export function createRouter(): ReturnType<typeof createBrowserRouter> {
  const children = [...views.map(routeOf), { path: "*", element: <NotFound /> }];
  return createBrowserRouter([{ element: <Shell />, errorElement: <Crashed />, children }]);
}
