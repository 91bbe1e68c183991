import {
  type DynamicModule,
  Module,
  type OnApplicationBootstrap,
  type OnApplicationShutdown,
} from '@nestjs/common';
import { BotIdentity } from './bot-identity';
import { DataFolder } from './data-folder/data-folder';
import { Secrets } from './data-folder/secrets';
import type { ModuleSchema } from './database/open-database';
import { scheduleSnapshots } from './database/snapshots';
import { StateDatabase } from './database/state-database';
import { UrlSigner } from './http/url-signer';
import { ServerAddress } from './server-address';
import { Settings } from './settings/settings';
import { Shutdown } from './shutdown';

/** What every module can inject without importing anything. */
@Module({})
export class PlatformModule implements OnApplicationBootstrap, OnApplicationShutdown {
  constructor(
    private readonly state: StateDatabase,
    private readonly folder: DataFolder,
  ) {}

  static forRoot(settings: Settings, stateSchemas: ModuleSchema[]): DynamicModule {
    const folder = new DataFolder(settings);
    const secrets = new Secrets(folder, settings);
    const providers = [
      { provide: Settings, useValue: settings },
      { provide: DataFolder, useValue: folder },
      { provide: Secrets, useValue: secrets },
      { provide: UrlSigner, useValue: new UrlSigner(secrets) },
      { provide: ServerAddress, useValue: new ServerAddress(settings) },
      { provide: Shutdown, useValue: new Shutdown(settings) },
      { provide: BotIdentity, useValue: new BotIdentity(settings) },
      { provide: StateDatabase, useFactory: () => StateDatabase.open(folder, stateSchemas) },
    ];
    return { module: PlatformModule, global: true, providers, exports: providers };
  }

  onApplicationBootstrap(): void {
    scheduleSnapshots(this.folder, this.state.sql);
  }

  async onApplicationShutdown(): Promise<void> {
    await this.state.close();
  }
}
