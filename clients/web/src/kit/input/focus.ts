/** Whether the focus came by keyboard. Before iOS 15.4 nobody can tell, and it is taken for a tap. */
export const hasVisibleFocus = (element: Element) =>
  CSS.supports("selector(:focus-visible)") && element.matches(":focus-visible");
