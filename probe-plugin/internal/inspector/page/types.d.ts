// The probe's members that the page calls, and what they answer. `ogkernel probe help` has the whole of each.

export type Vec2 = [number, number];
export type Vec3 = [number, number, number];
export type Quat = [number, number, number, number];
/** Sixteen numbers, by columns. */
export type Mat4 = number[];
export type Point = { x: number; y: number };
export type Size = { width: number; height: number };
export type Box = Point & Size;

export type Value = null | boolean | number | string | Value[] | Fields;
export type Fields = { [name: string]: Value };

export interface Fault {
  code: string;
  message: string;
  file?: string;
  line?: number;
  fix?: string;
}

export interface Schema {
  type?: string | string[];
  title?: string;
  description?: string;
  properties?: Record<string, Schema>;
  items?: Schema;
  maxItems?: number;
  enum?: string[];
  minimum?: number;
  maximum?: number;
  default?: Value;
  "x-kind": string;
  "x-order"?: string[];
  "x-step"?: number;
  "x-unit"?: string;
  "x-asset"?: string;
  "x-tunable"?: boolean;
  "x-local"?: boolean;
}

export interface Plugin {
  slot: string;
  name: string;
  version: string;
  pid: number;
  restarts: number;
  state: string;
}

export interface Overview extends Size {
  game: string;
  tick: number;
  first: number;
  last: number;
  paused: boolean;
  inRoom: boolean;
  replay: boolean;
  ended: boolean;
  failure: Fault[] | null;
  plugins: Plugin[];
  notice: string;
  assetChanges: number;
  assets: string[] | null;
}

export interface GameEvent {
  tick: number;
  event: string;
  detail?: Value;
}

export interface Timeline {
  events: number[];
  engineEvents: number[];
  inputs: number[];
  edits: number[];
  recent: GameEvent[];
  lastInput: { tick: number; data: { kind: string; key?: string; action?: string } } | null;
  digest: number;
}

export interface FieldHistory {
  from: number;
  to: number;
  initial: Value;
  changes: { tick: number; system: string; value: Value }[];
}

export type Route = { tick: number; position: Vec3 }[];

export interface Description {
  surface: Size;
  entities: { id: string; box: Box }[];
  camera: { position: Vec3; target: Vec3; up: Vec3; fov: number | null; height: number | null };
}

export interface Conflict {
  file: string;
  clashes: { path: string; mine: string; theirs: string }[];
  error?: Fault;
}

export interface SceneStatus {
  scene: string;
  editing: boolean;
  revision: number;
  unsaved: string[];
  undo: string;
  redo: string;
  conflicts: Conflict[];
  errors: Fault[];
  warnings: Fault[];
}

export interface Entity {
  id: string;
  parent?: string;
  prefab?: string;
  memberOf?: string;
  local?: boolean;
}

/** An entity of the tree. One that the game's code made is `made`, and may be from a tile map. */
export interface TreeNode extends Entity {
  components: string[];
  position?: Vec3;
  made?: boolean;
  map?: string;
  object?: number;
}

export interface Detail extends Entity {
  components: Record<string, Fields>;
  written: Record<string, Fields>;
  inherited: string[] | null;
  space: Mat4;
}

/** A value for a field of an entity or, with no id, of a resource. */
export interface Setting {
  id?: string;
  path: string;
  value: Value;
}

export interface Edit extends Partial<Setting> {
  op: "add" | "duplicate" | "rename" | "parent" | "remove" | "set" | "reset" | "apply" | "attach" | "detach";
  name?: string;
  parent?: string;
  prefab?: string;
  local?: boolean;
  components?: Record<string, Fields>;
}

export interface Shot extends Size {
  camera: { position: Vec3; rotation: Quat; height?: number; fov?: number; far?: number };
}

export interface Asset {
  path: string;
  kind: string;
  modified: number;
}

export interface Change {
  name: string;
  file: string;
  prefab: boolean;
  unkeepable?: string;
  parts: { path?: string; value?: Value; tick: number }[];
}

export interface Finding {
  kind: string;
  message: string;
  tick: number;
  steps: number;
  playtest: string;
}

export interface AudioGraphNode {
  id: string;
  type: string;
  label?: string;
  outputs: string[];
}

export interface Room {
  room: string;
  state: string;
  ping: number;
  peer: number;
  error: string;
  peers: { peer: number; player: number; name: string }[];
}

type Differences = { entity?: string; component: string; fields: { field: string; local: Value; remote: Value }[] }[];

export interface Desync {
  desync: boolean;
  tick: number;
  local: { peer: number; hash: string };
  remote: { peer: number; hash: string };
  compared?: { peer: number; ticks: number }[];
  diff: {
    pending?: boolean;
    components?: Differences;
    resources?: Differences;
    events?: Differences;
    entities?: { onlyLocal?: string[]; onlyRemote?: string[] };
    blocks?: string[];
    allocator?: boolean;
  };
}

export interface Draw {
  kind: string;
  png?: string;
  drawCall: { indexCount?: number; vertexCount: number; instanceCount: number };
  pipeline?: { descriptor?: { desc?: { label: string } }; shaders?: { stage: string; source: string }[] };
  attachment?: Size & { format: string };
  bindings: { groupIndex: number; binding: number; resourceId: string }[];
}

export interface Profile {
  cpuMs: number;
  p95Ms: number;
  p99Ms: number;
  render?: { cpuMs: number; gpuMs: number | null; drawCalls: number };
  systems: { name: string; phase: string; ms: number }[];
}

export interface LogLine {
  seq: number;
  slot: string;
  level: string;
  message: string;
}

type None = undefined;
type Picked = { entity: string; world: number[] } | null;

/** Each member's params and result. */
export interface Members {
  hello: [None, { ticksPerSecond: number; members: string[]; modules: string[] }];
  why: [None, Fault | null];
  schema: [None, { components: Record<string, Schema>; resources: Record<string, Schema> }];
  overview: [None, Overview];
  awaitEnd: [{ seconds: number }, Overview | null];
  providers: [None, { name: string; tier: string; value: Value }[]];
  reload: [None, { tick: number; dropped: string[]; warnings: string[] }];
  log: [{ sinceSeq?: number }, LogLine[]];
  memory: [None, { resident: number | null; heap: { live: number | null }; audio: number | null }];

  pause: [None, boolean];
  resume: [None, boolean];
  advance: [{ steps: number }, number];
  seek: [{ tick: number; pause: boolean }, boolean];
  input: [{ event: Fields }, boolean];
  timeline: [None, Timeline];
  history: [{ entity?: string; field: string; ahead: boolean }, FieldHistory];
  amend: [{ path: string; value: Value; trace?: string }, { to: number; before: Route; after: Route; failure?: Fault }];
  sweep: [
    Size & { id: string; parameter: string; values: number[]; steps: number; trace?: string },
    { frames: { value: number; tick: number; png: string; route?: Route }[] },
  ];

  get: [{ path: string }, Value];
  query: [
    { search: string; offset: number; limit: number },
    { total: number; entities: { id: string; archetype: string[] }[] },
  ];
  dump: [{ what: "desync" }, Desync];
  capture: [Size, Size & { png: string }];
  describe: [None, Description];
  pick: [Point, Picked];

  "scene.open": [{ path?: string; create?: boolean }, SceneStatus];
  "scene.status": [None, SceneStatus];
  "scene.tree": [None, { entities: TreeNode[]; made: TreeNode[]; moved: Record<string, Vec3> }];
  "scene.get": [{ ids: string[] }, Detail[]];
  "scene.text": [None, string];
  "scene.edit": [{ label: string; edits: Edit[] }, string[]];
  "scene.undo": [None, string];
  "scene.redo": [None, string];
  "scene.save": [None, string[]];
  "scene.discard": [None, boolean];
  "scene.resolve": [{ path: string; keep: "mine" | "theirs" }, boolean];
  "scene.play": [{ at?: number[]; hero?: string }, boolean];
  "scene.changes": [None, Change[]];
  "scene.keep": [{ name: string }, boolean];
  "scene.drop": [{ name: string }, boolean];
  "scene.view": [{ shot: Shot; preview?: Setting[]; outline?: string[] }, { png: string | null; outline: number[] }];
  "scene.pick": [{ shot: Shot } & Point, Picked];
  "scene.within": [{ shot: Shot; box: number[] }, string[]];
  "scene.assets": [None, Asset[]];
  "scene.thumbnail": [{ path: string }, Partial<Size> & { png: string }];

  findings: [None, { ticks: number; cells: number; findings: Finding[]; map: string | null }];
  "findings.open": [{ index: number }, { tick: number; failed: boolean }];
  profile: [None, Profile];
  "profile.export": [None, { frames: { cpuMs: number }[] }];
  "audio.graph": [None, AudioGraphNode[]];
  "audio.meters": [None, { label: string; level: number }[]];
  "audio.events": [None, { time: number; kind: string; detail?: string }[]];
  tape: [{ omitData: boolean }, { passes: { label: string; workIndices: number[] }[] }];
  "tape.summary": [None, { model: { works: Draw[] } }];
  "tape.inspect": [{ work: number }, Draw];
}

export type Params<M extends keyof Members> = Members[M][0];
export type Result<M extends keyof Members> = Members[M][1];

/** A tab along the bottom. It is refreshed only while in sight. */
export interface Panel {
  title: string;
  parts: HTMLElement[];
  /** The one mode that has it. */
  only?: "edit" | "play";
  refresh?: () => Promise<unknown>;
  /** Milliseconds between refreshes. */
  every?: number;
}

/** What the fields of a selection read and write. Paths start with the name of a component or resource. */
export interface Binding {
  /** Undefined where the selected entities differ. */
  read(path: string[]): Value | undefined;
  write(path: string[], value: Value): Promise<unknown>;
  /** Shows a value that is still being dragged. */
  preview(path: string[], value: Value): void;
  /** The buttons at the end of a field's row. */
  actions(path: string[], schema: Schema): HTMLElement[];
  /** "override" or "set" if the file has a line for the field. */
  mark(path: string[]): string;
  entities(): Promise<string[]>;
  readOnly?: boolean;
}

/** What dragging the pointer does, from its going down. */
export interface Gesture {
  move(point: Point, event: PointerEvent): void;
  end(point: Point, event: PointerEvent): unknown;
}

/** What is being dragged across the page. */
export type Cargo = { asset: Asset; ids?: undefined } | { ids: string[]; asset?: undefined };
