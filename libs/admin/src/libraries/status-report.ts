import { Catalog, HiddenBooks } from '@anaquel/catalog';
import type { AdminStatus } from '@anaquel/contracts';
import { Scans } from '@anaquel/ingest';
import { AccessRequests } from '@anaquel/readers';
import { Injectable } from '@nestjs/common';

/** How the libraries are and what waits for an admin, for the panel and for `/stats`. */
@Injectable()
export class StatusReport {
  constructor(
    private readonly scans: Scans,
    private readonly catalog: Catalog,
    private readonly hidden: HiddenBooks,
    private readonly requests: AccessRequests,
  ) {}

  async read(): Promise<AdminStatus> {
    const requests = await this.requests.countWaiting();
    const status = this.scans.status();
    // A catalogue that is being rebuilt counts no books, and cannot be read.
    const hidden = status.books > 0 ? this.hidden.ids() : [];
    const hiddenBooks = hidden.filter((id) => this.catalog.evenIfHidden(id)?.present).length;
    return { ...status, hiddenBooks, requests };
  }
}
