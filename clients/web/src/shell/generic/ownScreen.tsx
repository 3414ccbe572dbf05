import { Fragment, h, type ComponentProps } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { Button, Tappable } from "../../kit/Button";
import { useDraft } from "../../kit/drafts";
import type { ScreenProps } from "../../kit/game";
import { useHint } from "../../kit/learning/hint";
import { seatColour, SeatName } from "../../kit/Seat";
import { Sheet } from "../../kit/Sheet";
import { useShowing } from "../../kit/showing";
import { tune } from "../../kit/sound/notes";
import { useReading } from "../../kit/sound/speech";
import { useVoice } from "../../kit/sound/voice";
import { ActionBar, MainAction, Stage, Status } from "../../kit/Stage";
import { text } from "../../kit/text";
import { toast } from "../../kit/Toast";
import { request } from "../../protocol/http";
import { Card } from "./Card";
import type { Parts } from "./context";
import { Die } from "./Die";
import { Facts } from "./Facts";
import GenericScreen from "./GenericScreen";

/** All that a game's `screen.js` is given. Authors rely on these names: add, and never remove. */
const kitFor = (game: string) => ({
  ...{ h, Fragment, useEffect, useMemo, useRef, useState, useDraft, useShowing, useHint },
  ...{ Status, ActionBar, MainAction, Button, Tappable, Sheet, toast },
  ...{ Card, Die, Facts, SeatName, seatColour },
  ...{ useVoice, tune, useReading },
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
}

function addStyle(href: string): Promise<unknown> {
  return new Promise((done) => {
    const link = { rel: "stylesheet", href, onload: done, onerror: done };
    document.head.append(Object.assign(document.createElement("link"), link));
  });
}

async function partsFrom(script: string, game: string): Promise<Parts> {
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

/** The screen of a game that is not built into this client: ours, with any parts of its own. */
export async function loadOwnScreen(game: string) {
  const { script, style, guide } = await request<Manifest>(`/api/games/${game}/screen`);
  const [parts] = await Promise.all([
    script ? partsFrom(script, game) : {},
    style && addStyle(style),
  ]);
  return {
    default: (props: ScreenProps) => <GenericScreen {...props} parts={parts} guide={guide} />,
  };
}
