// Written by ./build, from src.

/**
 * What Pixloom can use a file as.
 */

export type AssetKind = "image" | "map" | "font" | "palette" | "map part" | "other";
/**
 * A browser's graphics interface.
 */

export type Backend = "webgpu" | "webgl2";
/**
 * A value of a sprite's `control` key.
 */

export type Cluster = "wasd" | "arrows" | "ijkl" | "numpad";
/**
 * What the page should do about an input. After any but "ignored", it draws again.
 */

export type Reaction = "ignored" | "redraw" | "edited" | "undo" | "redo" | "save" | "play";

/**
 * A picture on its way from the device.
 */
export class Capture {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    /**
     * The rows of sRGB pixels with straight alpha, once they have arrived. Until then, ask again in a later task.
     */
    take(): Uint8Array | undefined;
}

/**
 * Edits a scene's text by pointing at its picture. Points are physical pixels.
 */
export class Editor {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * Gives up a drag.
     */
    cancel(): Reaction;
    /**
     * `name` is a `KeyboardEvent.key`, and `command` is Ctrl or a Mac's Command.
     */
    key(name: string, command: boolean, shift: boolean): Reaction;
    leave(): Reaction;
    moveTo(x: number, y: number): Reaction;
    /**
     * `read` and `tiled_project` are as for `load`.
     */
    constructor(path: string, text: string, read: (path: string) => Uint8Array | string, tiled_project?: string | null);
    /**
     * A game that starts in the middle of the view, unless the text has a mistake.
     */
    play(): Game | undefined;
    /**
     * `pans` is for a button that pans with any tool.
     */
    press(x: number, y: number, pans: boolean, shift: boolean): Reaction;
    release(): Reaction;
    /**
     * Loads the text again, after a change to a file that it names.
     */
    reload(): void;
    /**
     * Sets its size, and how many physical pixels make one pixel of a button.
     */
    resize(width: number, height: number, scale: number): void;
    /**
     * Selects the item in whose text `before` ends, or else nothing.
     */
    selectAfter(before: string): void;
    /**
     * Two notches double the scale.
     */
    zoom(x: number, y: number, notches: number): Reaction;
    /**
     * That item as a setting names it, such as `sprite.3`.
     */
    readonly selectedKey: string | undefined;
    /**
     * The start and the end of the text of the item that was selected last.
     */
    readonly selectedSpan: Uint32Array | undefined;
    /**
     * The text, with every edit that has ended.
     */
    text: string;
}

/**
 * A mistake or a warning.
 */
export class Finding {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    file: string;
    get help(): string | undefined;
    set help(value: string | null | undefined);
    isError: boolean;
    /**
     * From 1.
     */
    get line(): number | undefined;
    /**
     * From 1.
     */
    set line(value: number | null | undefined);
    message: string;
    /**
     * All of it, as the command prints it.
     */
    printed: string;
}

/**
 * A scene and its players.
 */
export class Game {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    /**
     * Carries a turn on, and returns whether one was under way.
     */
    advanceTurn(seconds: number): boolean;
    /**
     * Takes the clock, the turn and the players' places from the game as it was before an edit.
     *
     * A player is known by its name and its start, so editing its `position` puts it there.
     */
    continueFrom(old: Game): void;
    /**
     * The ground that is shown this many art pixels below the middle of the picture. A split screen has its divider
     * there, so the first view's target serves as the middle.
     */
    groundBelowMiddle(pixels: number): Pair;
    /**
     * Starts one step of a turn, which in an isometric view is a quarter. `way` is 1 for clockwise, or -1.
     */
    startTurn(way: number, is_repeat: boolean): void;
    /**
     * Whether any sprite is walked by these keys.
     */
    uses(cluster: Cluster): boolean;
    /**
     * Walks those sprites in a direction on screen, of any length. No direction makes them stand.
     */
    walk(cluster: Cluster, x: number, y: number, seconds: number): void;
    /**
     * Whether the picture can change with no key held.
     */
    readonly isAnimated: boolean;
    /**
     * Seconds on the scene's clock.
     */
    time: number;
    /**
     * The design area, in art pixels.
     */
    readonly size: Pair;
}

/**
 * What loading one file gave.
 */
export class Inspection {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    /**
     * The colour that a map's editor shows behind it, as `#rrggbb`.
     */
    get background(): string | undefined;
    /**
     * The colour that a map's editor shows behind it, as `#rrggbb`.
     */
    set background(value: string | null | undefined);
    /**
     * The top left corner of a map's art.
     */
    corner: Pair;
    /**
     * Why it did not load.
     */
    get fault(): string | undefined;
    /**
     * Why it did not load.
     */
    set fault(value: string | null | undefined);
    /**
     * The size of a map's art, or of an image's first frame.
     */
    size: Pair;
}

/**
 * The result of `load`.
 */
export class Loaded {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    /**
     * The game, unless there were mistakes. This frees the `Loaded`.
     */
    intoGame(): Game | undefined;
    /**
     * Mistakes, then warnings.
     */
    findings: Finding[];
}

/**
 * A point or a size.
 */
export class Pair {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    x: number;
    y: number;
}

/**
 * Draws on one canvas. A canvas keeps its first back end for good.
 */
export class Screen {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    /**
     * Starts to draw a picture of that size for a file. The canvas stays as it is.
     */
    capture(game: Game, width: number, height: number): Capture;
    /**
     * The same for an editor that has been given that size.
     */
    drawEditor(editor: Editor, width: number, height: number): void;
    /**
     * Gives the canvas a size in physical pixels, neither 0 nor over `largestSide`, and draws on it.
     *
     * A frame that the renderer refuses leaves the canvas as it was.
     */
    draw(game: Game, width: number, height: number): void;
    /**
     * Fails if the browser lacks that back end.
     */
    static open(canvas: HTMLCanvasElement, backend: Backend): Promise<Screen>;
    /**
     * The device's first error since the last call. WebGPU reports one some time after its frame.
     */
    takeError(): string | undefined;
    /**
     * Whether the browser has taken the device away. Open another screen, on a new canvas.
     */
    readonly isLost: boolean;
    /**
     * The longest side that the canvas may have.
     */
    readonly largestSide: number;
}

/**
 * What a file is, by its content and its name. It decodes no picture.
 */
export function assetKind(path: string, bytes: Uint8Array | number[]): AssetKind;

/**
 * The name of a format that Pixloom recognises and does not read, such as "a Photoshop document".
 */
export function foreignFormat(path: string, bytes: Uint8Array | number[]): string | undefined;

/**
 * Loads a file by itself, as an asset of this kind. `read` is as for `load`.
 */
export function inspect(path: string, kind: AssetKind, read: (path: string) => Uint8Array | string): Inspection;

/**
 * Loads a scene file. `read` gives a file's bytes, or the reason why it cannot. Tiled maps take the defaults of
 * their classes from the file at `tiled_project`.
 */
export function load(path: string, read: (path: string) => Uint8Array | string, tiled_project?: string | null): Loaded;

export function start(): void;

/**
 * The text of a scene file with one `KEY=VALUE` written into it, as `pixloom set` writes it.
 */
export function withSetting(path: string, text: string, setting: string): string;

/**
 * The text of a scene file without one key, which is named as in a setting.
 */
export function withoutKey(path: string, text: string, key: string): string;

export default function init(options: { module_or_path: string | BufferSource }): Promise<unknown>;
