// Written by ./build, from src.

/**
 * A browser's graphics interface.
 */

export type Backend = "webgpu" | "webgl2";
/**
 * A value of a sprite's `control` key.
 */

export type Cluster = "wasd" | "arrows" | "ijkl" | "numpad";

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
     * Takes the clock and the players' places from the game as it was before an edit.
     *
     * A player is known by its name and its start, so editing its `position` puts it there.
     */
    continueFrom(old: Game): void;
    /**
     * Whether any sprite is walked by these keys.
     */
    uses(cluster: Cluster): boolean;
    /**
     * Walks those sprites in a direction of any length. No direction makes them stand.
     */
    walk(cluster: Cluster, x: number, y: number, seconds: number): void;
    /**
     * The ground point at which the first view looks.
     */
    readonly centre: Pair;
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
 * Loads a scene file, an image or a map. `read` gives a file's bytes, or the reason why it cannot.
 */
export function load(path: string, read: (path: string) => Uint8Array | string): Loaded;

export function start(): void;

export default function init(options: { module_or_path: string | BufferSource }): Promise<unknown>;
