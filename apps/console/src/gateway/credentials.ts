const KEY = "switchyard.token";

export function keptToken(): string | undefined {
  return localStorage.getItem(KEY) ?? sessionStorage.getItem(KEY) ?? undefined;
}

/** A link's token expires, so the browser may keep it. A typed token does not, and goes with its tab. */
export function keepToken(token: string, lifetime: "browser" | "tab"): void {
  if (token === keptToken()) return;
  forgetToken();
  (lifetime === "browser" ? localStorage : sessionStorage).setItem(KEY, token);
}

export function forgetToken(): void {
  localStorage.removeItem(KEY);
  sessionStorage.removeItem(KEY);
}

/** The code of a sign-in link, which then leaves the address bar and the history. */
export function takeSignInCode(): string | undefined {
  const code = new URLSearchParams(location.hash.slice(1)).get("signin");
  if (code === null) return undefined;
  history.replaceState(history.state, "", location.pathname + location.search);
  return code;
}
