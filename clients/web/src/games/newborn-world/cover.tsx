import { Landscape } from "./art/Landscape";

export default function Cover() {
  return (
    <Landscape
      era={3}
      emblems={["hourglass", "flame", "bow", "crown"]}
      history={[
        ["nature", "order"],
        ["love", "civilization"],
        ["conflict", "nature"],
        ["order", "civilization"],
        ["love", "nature"],
        ["love", "conflict"],
        ["love", "nature"],
      ]}
    />
  );
}
