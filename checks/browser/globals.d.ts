// What an AudioWorklet's module can see, which TypeScript's own libraries leave out.

declare const sampleRate: number;

declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}

declare function registerProcessor(name: string, processor: new () => AudioWorkletProcessor): void;

// What the checks and the benchmark add to a page.

interface Window {
  refresh(count: number): Promise<void>;
  peek(address: number): number;
  gamepads: { buttons: { pressed: boolean }[]; axes: number[] }[];
  heard: { frames: number; gaps: number; seconds: number };
  isWhite: boolean;
  delays: number[];
}
