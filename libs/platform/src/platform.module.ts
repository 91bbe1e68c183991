import { type DynamicModule, Module, type OnApplicationShutdown } from '@nestjs/common';
import { BotIdentity } from './bot-identity';
import { DataFolder } from './data-folder/data-folder';
import { Secrets } from './data-folder/secrets';
import type { ModuleSchema } from './database/open-database';
import { scheduleSnapshots } from './database/snapshots';
import { StateDatabase } from './database/state-database';
import { UrlSigner } from './http/url-signer';
import { ServerAddress } from './server-address';
import { Settings } from './settings/settings';

/** What every module can inject without importing anything. */
@Module({})
export class PlatformModule implements OnApplicationShutdown {
  constructor(
    private readonly state: StateDatabase,
    folder: DataFolder,
    address: ServerAddress,
  ) {
    void address.listening.then(() => scheduleSnapshots(folder, state.sql));
  }

  static forRoot(settings: Settings, stateSchemas: ModuleSchema[]): DynamicModule {
    const folder = new DataFolder(settings);
    const secrets = new Secrets(folder, settings);
    const providers = [
      { provide: Settings, useValue: settings },
      { provide: DataFolder, useValue: folder },
      { provide: Secrets, useValue: secrets },
      { provide: UrlSigner, useValue: new UrlSigner(secrets) },
      { provide: ServerAddress, useValue: new ServerAddress(settings) },
      { provide: BotIdentity, useValue: new BotIdentity(settings) },
      { provide: StateDatabase, useFactory: () => StateDatabase.open(folder, stateSchemas) },
    ];
    return { module: PlatformModule, global: true, providers, exports: providers };
  }

  async onApplicationShutdown(): Promise<void> {
    await this.state.close();
  }
}
