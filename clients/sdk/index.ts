/** Hitpool's TypeScript client. It knows the protocol, and neither the games' rules nor any UI framework. */
export { Api, type BestiaryQuery } from "./api";
export { type Connection, type ConnectOptions, connect, type LastSeen, type State } from "./connection";
export { HitpoolError } from "./errors";
export { fingerprint, randomId } from "./ids";
export type * from "./protocol";
export type {
  Combat,
  CombatTracker,
  ConditionWriter,
  Mark,
  Newcomer,
  Tabletop,
  Token,
  TurnMark,
  Write,
} from "./tabletop/adapter";
export {
  type CreatureGroup,
  freeCreatures,
  type GmCreature,
  proposeLinks,
  unlinkedAmong,
} from "./tabletop/linking";
export { linksOf } from "./tabletop/links";
export { matchByName, parseAddress, parseLink, whyUnreachable, withoutTokenNumber } from "./tabletop/pairing";
export { normaliseReading } from "./tabletop/steps";
export { type Sync, type SyncOptions, syncTabletop } from "./tabletop/sync";
export { isTurnMove } from "./turn-moves";
export type {
  Answer,
  Command,
  Creature,
  GameDefinition,
  Pending,
  Previewable,
  SingleCommand,
  TurnMove,
  View,
} from "./types";
