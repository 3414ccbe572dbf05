import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";

export const currentPath = signal(location.pathname);
addEventListener("popstate", () => (currentPath.value = location.pathname));

export function navigate(path: string): void {
  history.pushState(null, "", path);
  currentPath.value = path;
}

interface PageLinkProps {
  to: string;
  class?: string;
  children: ComponentChildren;
}

export function PageLink({ to, ...rest }: PageLinkProps) {
  const follow = (event: MouseEvent) => {
    if (event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    navigate(to);
  };
  return <a href={to} onClick={follow} {...rest} />;
}
