/**
 * This viewer's seat in Hitpool, and the one connection that the background page and the popover share.
 *
 * The background page owns it, so a hit on its way outlives the popover. The popover reaches it directly, as
 * a frame of the same origin: no secret passes through Owlbear, where other extensions could listen.
 */
import { type GmView, type State, type Sync, syncTabletop, whyUnreachable } from "@hitpool/sdk";
import OBR from "@owlbear-rodeo/sdk";
import { serverUrl, storage, store } from "../../web/src/live/seat";
import { statBubbles } from "./bubbles";
import { ChangeEmitter } from "./change-emitter";
import { Scene } from "./scene";

declare global {
  interface Window {
    hitpoolExtension?: Extension;
  }
}

export interface Seat {
  room: string;
  token: string;
  /** A GM's choice to hand the display link to the Owlbear room. */
  handsOut?: boolean;
}

export class Extension extends ChangeEmitter {
  readonly scene = new Scene();
  readonly tabletop = statBubbles(`owlbear:${OBR.room.id}`, this.scene);
  sync: Sync | undefined;
  /** The seat that this viewer pasted. It outranks a display link handed out by the GM. */
  own: Seat | undefined;
  /** Whether `own` will outlast a reload. */
  remembered = true;
  /** Whether the server turned the last `own` seat away. */
  turnedAway = false;

  private handedOutSeat: Seat | undefined;
  private connectedWith: string | undefined;
  /** The SDK talks to no origin but this one. */
  private readonly host = atob(new URLSearchParams(location.search).get("obrref") ?? "").split(" ")[0];
  /** Any site may frame this page, so a seat is kept for the site that it was pasted in. */
  private readonly key = `hitpool:owlbear:${this.host}:${OBR.room.id}:${OBR.player.id}`;

  constructor() {
    super();
    this.scene.onChange(() => this.notify());
    this.own = JSON.parse(storage()?.getItem(this.key) ?? "null") ?? undefined;
    this.connect();
  }

  get state(): State | undefined {
    return this.sync?.connection.state;
  }

  get gmView(): GmView | undefined {
    return this.state?.you?.role === "gm" ? (this.state.view as GmView) : undefined;
  }

  /** The creature of each linked token in this scene, by item id. */
  get links(): Map<string, string> {
    const here = this.sync?.links.filter(([, { ref }]) => this.scene.tokens.has(ref)) ?? [];
    return new Map(here.map(([, { ref, creature }]) => [ref, creature]));
  }

  get whyUnreachable(): string {
    return whyUnreachable(serverUrl().href, this.host);
  }

  /** Takes a seat, or with none gives it up. */
  sit(seat: Seat | undefined, turnedAway = false): void {
    this.own = seat;
    this.turnedAway = turnedAway;
    if (seat) this.remembered = store(storage(), this.key, JSON.stringify(seat));
    else storage()?.removeItem(this.key);
    this.connect();
  }

  watch(seat: Seat | undefined): void {
    this.handedOutSeat = seat;
    this.connect();
  }

  private connect(): void {
    const seat = this.own ?? this.handedOutSeat;
    if (seat?.token !== this.connectedWith) {
      const old = this.sync;
      this.connectedWith = seat?.token;
      this.sync = seat && this.open(seat);
      old?.close();
    }
    this.notify();
  }

  /** To the server that this page came from: a link may name it by an address that only works on its LAN. */
  private open({ room, token }: Seat): Sync {
    const onStatus = () => this.notify();
    const sync = syncTabletop({ server: serverUrl(), room, token, tabletop: this.tabletop, onStatus });
    sync.connection.on("state", ({ status }) => {
      if (sync !== this.sync) return;
      if (status !== "stopped") this.notify();
      else if (this.own) this.sit(undefined, true);
      else this.watch(undefined);
    });
    return sync;
  }
}
