import type { ScanStep } from '@anaquel/contracts';
import type { ServedLibrary } from '../libraries/served-library';
import type { Progress } from '../scan/protocol';

/** A rate over less than this says little. */
const MIN_SECONDS = 0.5;

/** Turns a scan's counts into a rate and the time left. */
export class ProgressMeter {
  private progress: Progress = { phase: 'opening', done: 0, total: null };
  private phaseStart = performance.now();

  constructor(private readonly library: ServedLibrary) {}

  update(progress: Progress): void {
    if (progress.phase !== this.progress.phase) this.phaseStart = performance.now();
    this.progress = progress;
  }

  get step(): ScanStep {
    const { done, total } = this.progress;
    const seconds = (performance.now() - this.phaseStart) / 1000;
    const rate = done > 0 && seconds >= MIN_SECONDS ? done / seconds : null;
    return {
      libraryId: this.library.row.id,
      library: this.library.name,
      ...this.progress,
      perSecond: rate && Math.round(rate),
      secondsLeft: rate && total !== null ? Math.ceil((total - done) / rate) : null,
    };
  }
}
