import { type DynamicModule, Module, type OnApplicationShutdown } from '@nestjs/common';
import { BotIdentity } from './bot-identity';
import { DataDisk } from './data-folder/data-disk';
import { DataFolder } from './data-folder/data-folder';
import { Secrets } from './data-folder/secrets';
import type { ModuleSchema } from './database/open-database';
import { StateDatabase } from './database/state-database';
import { UrlSigner } from './http/url-signer';
import { ServerAddress } from './server-address';
import { Settings } from './settings/settings';
import { Shutdown } from './shutdown';

/** What every module can inject without importing anything. */
@Module({})
export class PlatformModule implements OnApplicationShutdown {
  constructor(private readonly state: StateDatabase) {}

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
      { provide: DataDisk, useFactory: ({ disk }: StateDatabase) => disk, inject: [StateDatabase] },
    ];
    return { module: PlatformModule, global: true, providers, exports: providers };
  }

  async onApplicationShutdown(): Promise<void> {
    await this.state.close();
  }
}
