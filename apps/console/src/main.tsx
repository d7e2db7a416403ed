import "./theme/styles.ts";
import { MantineProvider } from "@mantine/core";
import { Notifications } from "@mantine/notifications";
import { QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { RouterProvider } from "react-router/dom";
import { hasDrafts } from "./editor/use-draft.ts";
import { createGateway, GatewayContext } from "./gateway/context.ts";
import { keptToken, takeSignInCode } from "./gateway/credentials.ts";
import { createRouter } from "./shell/router.tsx";
import { cssVariables, theme } from "./theme/theme.ts";
import { styleNonce } from "./ui/nonce.ts";

const gateway = createGateway();

function signIn(): void {
  const code = takeSignInCode();
  const token = keptToken();
  if (code) gateway.connection.signIn({ code });
  else if (token && gateway.connection.state.phase === "signed-out") gateway.connection.signIn({ token });
}

signIn();
// A link pasted into a tab that already shows the console does not reload it.
window.addEventListener("hashchange", signIn);
window.addEventListener("beforeunload", (event) => {
  if (hasDrafts(gateway.queries)) event.preventDefault();
});

// Dialogs lock scrolling with a style tag, whose library looks for the nonce under this name.
Object.assign(window, { __webpack_nonce__: styleNonce() });

createRoot(document.getElementById("root") ?? document.body).render(
  <MantineProvider
    theme={theme}
    cssVariablesResolver={cssVariables}
    defaultColorScheme="auto"
    getStyleNonce={styleNonce}
  >
    <Notifications position="bottom-right" limit={3} />
    <GatewayContext value={gateway}>
      <QueryClientProvider client={gateway.queries}>
        <RouterProvider router={createRouter()} />
      </QueryClientProvider>
    </GatewayContext>
  </MantineProvider>,
);
