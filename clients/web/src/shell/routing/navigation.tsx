import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { IconButton } from "../../kit/Button";
import { Icon, type IconName } from "../../kit/Icon";
import { noteHistory } from "../../kit/input/back";
import { text } from "../../kit/text";
import { ROOT, withoutRoot } from "../../protocol/root";
import { tablePath, tidyPath } from "./routes";

// A damaged link is mended in the address bar too, as it may be passed on from there.
const opened = withoutRoot(location.pathname);
if (tidyPath(opened) !== opened)
  history.replaceState(
    history.state,
    "",
    ROOT + tidyPath(opened) + location.search + location.hash,
  );

/** Paths in the shell leave out the server's root, which is added and removed here. */
export const currentPath = signal(withoutRoot(location.pathname));
addEventListener("popstate", () => (currentPath.value = withoutRoot(location.pathname)));

export function navigate(address: string, how: "push" | "replace" = "push"): void {
  history[`${how}State`](null, "", ROOT + address);
  noteHistory();
  currentPath.value = withoutRoot(location.pathname);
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
  return <a href={ROOT + to} onClick={follow} {...rest} />;
}

interface IconLinkProps extends Omit<PageLinkProps, "class"> {
  icon: IconName;
  look?: "main" | "plain" | "quiet";
}

export function IconLink({ to, icon, look = "plain", children }: IconLinkProps) {
  return (
    <PageLink to={to} class={`button ${look}`}>
      <Icon name={icon} />
      {children}
    </PageLink>
  );
}

export function BackLink({ code }: { code: string }) {
  return (
    <IconButton icon="back" label={text.trouble.rejoin} onClick={() => navigate(tablePath(code))} />
  );
}
