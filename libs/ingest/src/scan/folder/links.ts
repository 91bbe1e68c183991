import { realpathSync, statSync } from 'node:fs';
import { basename, join, relative, sep } from 'node:path';
import { isInside } from '@anaquel/files';
import { splitBookName } from '@anaquel/formats';
import type { Scan } from '../scan';
import type { FolderAccess } from './folder-access';
import { isBookPart, isZip } from './group-files';
import { isJunkFolder } from './junk';

/** Which symbolic links a walk follows. */
export class Links {
  private readonly realPaths = new Map<string, string | null>();

  constructor(
    private readonly scan: Scan,
    private readonly access: FolderAccess,
  ) {}

  /** Only links to files that lie in a library but that no walk reaches. So no loop is ever followed. */
  follows(link: string): boolean {
    const { access } = this;
    const name = basename(link);
    if (isJunkFolder(name) && !splitBookName(name)) return false;
    const target = access.attempt(link, () => realpathSync.native(join(this.scan.root, link)));
    const stats = target && access.attempt(link, () => statSync(target));
    if (!target || !stats || !(stats.isDirectory() || isBookPart(name))) return false;
    const home = this.homeOf(target);
    if (!home) access.report(link, 'outside', `It leads to ${target}. Add that to LIBRARY_PATH to serve it.`);
    if (!home || !stats.isFile()) return false;
    const hidden = relative(home, target).split(sep).slice(0, -1).some(isJunkFolder);
    return hidden || !(splitBookName(basename(target)) ?? isZip(basename(target)));
  }

  private homeOf(target: string): string | undefined {
    for (const root of [this.scan.root, ...this.scan.order.served.map((library) => library.root)]) {
      if (!this.realPaths.has(root))
        this.realPaths.set(
          root,
          this.scan.orNull(() => realpathSync.native(root)),
        );
      const real = this.realPaths.get(root);
      if (real && isInside(real, target)) return real;
    }
    return undefined;
  }
}
