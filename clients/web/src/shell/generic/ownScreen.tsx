import { Fragment, h, type ComponentProps } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { Button, Tappable } from "../../kit/Button";
import { useAskForDetails, useDetails } from "../../kit/details";
import { useDraft } from "../../kit/drafts";
import type { ScreenProps } from "../../kit/game";
import { addCatalogue, hasCatalogue, LANGUAGE, loadParser, phrasebook } from "../../kit/language";
import { useHint, useSeldom } from "../../kit/learning/hint";
import { seatColour, SeatName } from "../../kit/Seat";
import { Sheet } from "../../kit/Sheet";
import { useShowing } from "../../kit/showing";
import { tune } from "../../kit/sound/notes";
import { useReading } from "../../kit/sound/speech";
import { useVoice } from "../../kit/sound/voice";
import { ActionBar, MainAction, Stage, Status } from "../../kit/Stage";
import { text } from "../../kit/text";
import { toast } from "../../kit/Toast";
import { fetchWords, request } from "../../protocol/http";
import type { Offer } from "../../protocol/types";
import type { Parts } from "./context";
import { Facts } from "./fields/Facts";
import { Declarations, type Widget } from "./fields/widgets";
import { GenericScreen } from "./GenericScreen";
import { Card } from "./pieces/Card";
import { Die } from "./pieces/Die";

/** All that a game's `screen.js` is given. Authors rely on these names: add, and never remove. */
const kitFor = (game: string) => ({
  ...{ h, Fragment, useEffect, useMemo, useRef, useState, useDraft, useShowing, useHint },
  ...{ Status, ActionBar, MainAction, Button, Tappable, Sheet, toast },
  ...{ Card, Die, Facts, SeatName, seatColour },
  ...{ useVoice, tune, useReading, useDetails, useAskForDetails },
  ...{ ...phrasebook(game), LANGUAGE },
  Stage: ({ heading, children }: ComponentProps<typeof Stage>) => (
    <Stage theme={`game-${game}`} heading={heading}>
      {children}
    </Stage>
  ),
});

interface Manifest {
  script: string | null;
  style: string | null;
  guide: string;
  pictures: string;
  drawn_as: Record<string, Widget>;
}

function addStyle(href: string): Promise<unknown> {
  return new Promise((done) => {
    const link = { rel: "stylesheet", href, onload: done, onerror: done };
    document.head.append(Object.assign(document.createElement("link"), link));
  });
}

async function partsFrom(script: string, game: string): Promise<Parts> {
  if (!hasCatalogue(game)) addCatalogue(game, await fetchWords(game));
  await loadParser();
  try {
    const module = (await import(/* @vite-ignore */ script)) as {
      default: (kit: ReturnType<typeof kitFor>) => Parts | undefined;
    };
    const parts = module.default(kitFor(game));
    if (!parts || !(parts.Screen ?? parts.Board ?? parts.Face))
      throw new Error(`${script} must return an object with a Screen, a Board or a Face`);
    return parts;
  } catch (error) {
    console.error(error);
    toast(text.generic.crashed);
    return {};
  }
}

/** The generic screen for a game, with any parts of the game's own unless `isPlain`. */
export async function loadOwnScreen(game: string, isPlain = false) {
  const manifest = await request<Manifest>(`/api/games/${game}/screen`);
  const { script, style, guide, pictures } = manifest;
  const [parts] = await Promise.all([
    script && !isPlain ? partsFrom(script, game) : {},
    style && !isPlain && addStyle(style),
  ]);
  const given = { parts, guide, pictures, declared: new Declarations(manifest.drawn_as) };
  const isSeldom = ({ type }: Offer) => given.declared.ofMove(type)?.kind === "SideButton";
  function Screen(props: ScreenProps) {
    useSeldom(isSeldom);
    return <GenericScreen {...props} {...given} />;
  }
  return { default: Screen };
}
