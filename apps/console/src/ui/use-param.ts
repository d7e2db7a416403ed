import { useSearchParams } from "react-router";

/** A filter or selection that lives in the address. The empty text stands for none. */
export function useParam(name: string): [string, (value: string | null) => void] {
  const [params, setParams] = useSearchParams();
  function set(value: string | null): void {
    // From the address itself, so that two changes in one handler both hold.
    const next = new URLSearchParams(location.search);
    if (value) next.set(name, value);
    else next.delete(name);
    setParams(next, { replace: true, flushSync: true });
  }
  return [params.get(name) ?? "", set];
}
