import { createPortal, type ComponentChildren } from "preact";
import { useContext, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button, IconButton } from "./Button";
import { useBack } from "./input/back";
import { ThemeContext } from "./Stage";
import { text } from "./text";
import { Toasts } from "./Toast";

interface SheetProps {
  title: string;
  onClose: () => void;
  actions?: ComponentChildren;
  children: ComponentChildren;
}

let register: ((dialog: HTMLDialogElement) => void) | undefined;

/** For a browser with no <dialog>: `polyfill` gives each sheet's element its methods. */
export function polyfillSheets(polyfill: typeof register): void {
  register = polyfill;
}

/** A modal panel, open for as long as it is rendered. */
export function Sheet({ title, onClose, actions, children }: SheetProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const theme = useContext(ThemeContext);
  useLayoutEffect(() => {
    if (dialog.current) register?.(dialog.current);
    dialog.current?.showModal();
  }, []);
  // Closing it natively first gives the focus back to whatever opened it.
  const close = () => {
    if (dialog.current?.open) dialog.current.close();
  };
  useBack(close);
  const sheet = (
    <dialog
      ref={dialog}
      class="sheet"
      aria-labelledby={titleId}
      onClose={onClose}
      onClick={(event) => {
        if (event.target === dialog.current) close();
      }}
    >
      <div class="sheet-head">
        <h2 id={titleId}>{title}</h2>
        <IconButton icon="close" label={text.close} onClick={close} />
      </div>
      <div class="sheet-body stack" tabIndex={0}>
        {children}
      </div>
      {actions && <div class="sheet-actions">{actions}</div>}
      <Toasts />
    </dialog>
  );
  if (!register) return sheet;
  // With no top layer, a sheet can cover the whole page only from outside the stage.
  return createPortal(<div class={`sheet-layer ${theme}`}>{sheet}</div>, document.body);
}

interface ConfirmProps extends Omit<SheetProps, "actions"> {
  confirm: string;
  onConfirm: () => unknown;
}

/** Asks once, before what cannot be taken back. */
export function Confirm({ confirm, onConfirm, ...sheet }: ConfirmProps) {
  const agree = () => {
    sheet.onClose();
    onConfirm();
  };
  const actions = (
    <>
      <Button onClick={sheet.onClose}>{text.cancel}</Button>
      <Button look="main" onClick={agree}>
        {confirm}
      </Button>
    </>
  );
  return <Sheet {...sheet} actions={actions} />;
}

interface WithSheetProps {
  title: string;
  opener: (open: () => void) => ComponentChildren;
  children: ComponentChildren;
}

/** Something that explains itself on a tap. */
export function WithSheet({ title, opener, children }: WithSheetProps) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      {opener(() => setOpen(true))}
      {isOpen && (
        <Sheet title={title} onClose={() => setOpen(false)}>
          {children}
        </Sheet>
      )}
    </>
  );
}
