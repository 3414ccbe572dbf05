import { batch, signal } from "@preact/signals";
import { immutableJSONPatch, type JSONPatchDocument } from "immutable-json-patch";
import { Link } from "./link";
import type { ErrorFrame, NewsItem, PatchFrame, StateFrame } from "./messages.generated";
import { Outbox } from "./outbox";
import type { Action, News, Refusal, ServerFrame, View } from "./types";

const NEWS_KEPT = 500;

export interface ConnectionOptions {
  url: string;
  /** Without one, a spectator. */
  token?: string;
  outbox?: Outbox;
  onRefusal?: (refusal: Refusal) => void;
}

/** One viewer's live copy of a table. Each command applies once, however the link is cut. */
export class Connection {
  readonly view = signal<View>();
  readonly news = signal<readonly News[]>([]);
  readonly status = signal<"connecting" | "live" | "lost">("connecting");
  /** Set when connecting again would get the same answer. */
  readonly ended = signal<Refusal>();
  /** The viewer did not see the records up to this one as they happened. */
  readonly awayUntil = signal(0);
  /** The latest record in the view. */
  readonly seq = signal(0);
  /** How many spectators the table has, this viewer among them if it is one. */
  readonly watching = signal(0);
  readonly outbox: Outbox;
  readonly link: Link;

  constructor(private readonly options: ConnectionOptions) {
    this.outbox = options.outbox ?? new Outbox();
    this.link = new Link(options.url, {
      opened: () => {
        this.link.send({ t: "hello", token: options.token, since: this.seq.value, presence: true });
      },
      received: (frame) => batch(() => this.receive(frame)),
      lost: () => (this.status.value = "lost"),
    });
  }

  /** Resolves to true once the action is stored, or to false if it is refused. */
  act(action: Action): Promise<boolean> {
    return new Promise((resolve) => {
      const command = this.outbox.add(action, resolve);
      if (this.status.value === "live") this.link.send({ t: "act", ...command });
    });
  }

  /** The page is back in view, or back online. */
  wake(): void {
    this.awayUntil.value = this.seq.value;
    this.link.check();
  }

  private receive(frame: ServerFrame): void {
    if (frame.t === "state") this.replace(frame);
    else if (frame.t === "patch") this.patch(frame);
    else if (frame.t === "error") this.refuse(frame);
    else if (frame.t === "presence") this.watching.value = frame.watching;
  }

  private replace({ seq, view, news }: StateFrame): void {
    // After lost history the server sends news again from the start.
    const resentFrom = news[0]?.seq ?? seq + 1;
    this.news.value = this.news.value.filter((item) => item.seq < resentFrom);
    this.show(seq, view, news);
    this.awayUntil.value = seq;
    this.status.value = "live";
    for (const command of this.outbox.commands.value) this.link.send({ t: "act", ...command });
  }

  private patch({ seq, ops, news = [], acks = [] }: PatchFrame): void {
    this.show(seq, immutableJSONPatch<View>(this.view.value, ops as JSONPatchDocument), news);
    for (const id of acks) this.outbox.settle(id, true);
  }

  private show(seq: number, view: View, news: NewsItem[]): void {
    this.seq.value = seq;
    this.view.value = view;
    if (news.length) this.news.value = [...this.news.value, ...(news as News[])].slice(-NEWS_KEPT);
  }

  private refuse({ id, code, message, final }: ErrorFrame): void {
    if (id !== undefined) this.outbox.settle(id, false);
    if (final) {
      this.link.stop();
      this.ended.value = { code, message };
    } else {
      this.options.onRefusal?.({ code, message });
    }
  }
}
