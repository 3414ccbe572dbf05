export const text = {
  pack: "Pack",
  named: (name: string) => `Pack: ${name}`,
  add: (things: string) => `Add your own ${things}`,
  change: (things: string, count: number) => `Your own ${things}: ${count}`,
  hostsOwn: (things: string, count: number) => `The host’s own ${things}: ${count}`,
};
