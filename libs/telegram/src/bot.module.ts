import { DeliveryModule } from '@anaquel/delivery';
import { ReadersModule } from '@anaquel/readers';
import { Module } from '@nestjs/common';
import { APP_GUARD, DiscoveryModule } from '@nestjs/core';
import { TelegrafModule } from 'nestjs-telegraf';
import { BotApi, PacedTelegram } from './bot-api';
import { BotGuard } from './handling/bot.guard';
import { BotContext } from './handling/bot-context';
import { UpdateErrors } from './handling/update-errors';
import { UpdateAccess } from './handling/update-access';
import { Notifier } from './handling/notifier';
import { CommandList } from './menus/command-list';
import { RegisteredMenus } from './menus/registered-menus';
import { Menus } from './menus/menus';
import { Welcome } from './menus/welcome';

const providers = [BotApi, PacedTelegram, UpdateAccess, UpdateErrors, Notifier, CommandList, Menus, Welcome];

/** What a module imports in order to handle updates or write to chats. */
@Module({
  imports: [
    DiscoveryModule,
    ReadersModule,
    DeliveryModule,
    // telegraf gets no token, since every call goes through `BotApi`.
    TelegrafModule.forRoot({ token: '', launchOptions: false, options: { contextType: BotContext } }),
  ],
  providers: [...providers, RegisteredMenus, { provide: APP_GUARD, useClass: BotGuard }],
  exports: providers,
})
export class BotModule {}
