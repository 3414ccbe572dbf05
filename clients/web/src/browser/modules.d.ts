declare module "css-has-pseudo/browser" {
  export default function (page: Document, options: { observedAttributes: string[] }): void;
}
