import { useMyth } from "../myth";

/** What a player wrote, in their paragraphs. A run of blank lines counts as one. */
export function Paragraphs({ written }: { written: string }) {
  const { language } = useMyth().lore;
  return (
    <>
      {written
        .trim()
        .split(/\n\s*\n/)
        .map((paragraph, place) => (
          <p key={place} class="nw-paragraph" dir="auto" lang={language}>
            {paragraph}
          </p>
        ))}
    </>
  );
}
