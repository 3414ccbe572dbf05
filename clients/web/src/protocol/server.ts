import { Connection, type ConnectionOptions } from "./connection";
import { HINT_MS, request, tableRoute } from "./http";
import type {
  CodeReply,
  GamesReply,
  Hint,
  NewSeat,
  NewTable,
  SeatReply,
  TableReply,
  ViewReply,
} from "./messages.generated";
import { randomId } from "./random";

/** A Longtable server, for a program that is not served by it. */
export class Server {
  private readonly url: string;

  constructor(
    url: string,
    private readonly defaults: Pick<ConnectionOptions, "WebSocket"> & { password?: string } = {},
  ) {
    this.url = url.replace(/\/+$/, "");
  }

  async games() {
    return (await request<GamesReply>(`${this.url}/api/games`)).games;
  }

  createTable(table: NewTable) {
    return request<TableReply>(`${this.url}/api/tables`, {
      body: table,
      password: this.defaults.password,
    });
  }

  sit(code: string, seat: NewSeat) {
    return request<SeatReply>(`${this.table(code)}/seats`, {
      body: { nonce: randomId(), ...seat },
    });
  }

  view(code: string, token?: string) {
    return request<ViewReply>(`${this.table(code)}/view`, { token });
  }

  hint(code: string, token: string) {
    return request<Hint>(`${this.table(code)}/hint`, { token, patience: HINT_MS });
  }

  rematch(code: string, token: string, game?: string) {
    return request<CodeReply>(`${this.table(code)}/rematch`, { body: { game }, token });
  }

  /** A connection that is already opening, and that keeps itself open until it is closed. */
  connect(code: string, options: Omit<ConnectionOptions, "url"> = {}): Connection {
    const url = `${this.url.replace(/^http/, "ws")}/ws/${encodeURIComponent(code)}`;
    const connection = new Connection({ WebSocket: this.defaults.WebSocket, ...options, url });
    connection.link.start();
    return connection;
  }

  private table(code: string): string {
    return this.url + tableRoute(code);
  }
}
