import { text } from "../../kit/text";
import { humanise } from "./humanise";

const isGroup = (value: unknown): value is object => typeof value === "object" && value !== null;

/** Any part of a view, laid out as labelled facts. */
export function Facts({ value }: { value: unknown }) {
  if (typeof value === "boolean") return <>{value ? text.generic.yes : text.generic.no}</>;
  if (typeof value === "string" || typeof value === "number") return <bdi>{humanise(value)}</bdi>;
  const entries: [string, unknown][] = isGroup(value) ? Object.entries(value) : [];
  if (entries.length === 0) return <span class="soft">{text.generic.none}</span>;
  if (Array.isArray(value)) {
    return (
      <ul class="fact-list">
        {entries.map(([place, item]) => (
          <li key={place}>
            <Facts value={item} />
          </li>
        ))}
      </ul>
    );
  }
  const areAlike =
    entries.length > 2 && entries.every(([, item]) => isGroup(item) && !Array.isArray(item));
  return (
    <dl class={areAlike ? "facts fact-list" : "facts"}>
      {entries.map(([name, item]) => (
        <div key={name} class={isGroup(item) ? undefined : "fact"}>
          <dt>{humanise(name)}</dt>
          <dd>
            <Facts value={item} />
          </dd>
        </div>
      ))}
    </dl>
  );
}
