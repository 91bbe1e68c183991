import { type MethodName, on, postEvent, type PostEventFn, supports } from '@tma.js/bridge';
import { createBrowserHost } from './browser-host';
import type { Host } from './host';
import { parseObject } from './stored';
import { applyInsets, applyTheme, type TelegramTheme } from './telegram-theme';

interface TelegramUser {
  language_code?: string;
  allows_write_to_pm?: boolean;
}

function followAppearance(call: PostEventFn, theme: TelegramTheme): void {
  applyTheme(theme);
  on('theme_changed', ({ theme_params }) => applyTheme(theme_params));
  on('safe_area_changed', (insets) => applyInsets('safe', { ...insets }));
  on('content_safe_area_changed', (insets) => applyInsets('content', { ...insets }));
  call('web_app_request_theme');
  call('web_app_request_safe_area');
  call('web_app_request_content_safe_area');
  call('web_app_set_header_color', { color_key: 'bg_color' });
  // Scrolling back up a long list must not pull the app shut.
  call('web_app_setup_swipe_behavior', { allow_vertical_swipe: false });
}

export function createTelegramHost(launch: URLSearchParams): Host {
  const initData = launch.get('tgWebAppData');
  const user = parseObject<TelegramUser>(new URLSearchParams(initData ?? '').get('user'));
  const can = (method: MethodName): boolean => supports(method, launch.get('tgWebAppVersion') ?? '6.0');
  let mayWrite = user.allows_write_to_pm === true || !can('web_app_request_write_access');

  const call = ((method: MethodName, parameters: unknown) => {
    if (can(method)) (postEvent as (method: MethodName, parameters: unknown) => void)(method, parameters);
  }) as PostEventFn;

  const identity = {
    kind: 'telegram',
    languages: [user.language_code],
    credential: () => initData && `tma ${initData}`,
  } satisfies Partial<Host>;

  try {
    if (window.parent !== window) call('iframe_ready');
    call('web_app_expand');
  } catch {
    // The launch address was opened outside Telegram, so there is no client to talk to.
    return { ...createBrowserHost(), ...identity, signOut: undefined };
  }
  followAppearance(call, parseObject<TelegramTheme>(launch.get('tgWebAppThemeParams')));

  return {
    ...identity,
    ready: () => call('web_app_ready'),
    haptic: (kind) =>
      call(
        'web_app_trigger_haptic_feedback',
        kind === 'selection'
          ? { type: 'selection_change' }
          : { type: 'notification', notification_type: kind },
      ),
    async allowMessages() {
      mayWrite ||= await new Promise<boolean>((resolve) => {
        on('write_access_requested', ({ status }) => resolve(status === 'allowed'), true);
        call('web_app_request_write_access');
      });
      return mayWrite;
    },
    download({ url, fileName }) {
      const { href, protocol } = new URL(url, location.origin);
      if (protocol === 'https:' && can('web_app_request_file_download')) {
        call('web_app_request_file_download', { url: href, file_name: fileName });
      } else {
        call('web_app_open_link', { url: href });
      }
    },
    openLink: (url) => call('web_app_open_link', { url }),
    fillScreen() {
      // On a desktop this would cover the whole monitor.
      if (!/^(?:ios|android)/.test(launch.get('tgWebAppPlatform') ?? '')) return () => undefined;
      call('web_app_request_fullscreen');
      return () => call('web_app_exit_fullscreen');
    },
    tint(color) {
      call('web_app_set_header_color', { color: color as `#${string}` });
      return () => call('web_app_set_header_color', { color_key: 'bg_color' });
    },
    share({ kind = 'book', id, title, botUsername }) {
      // Unlike `startapp`, a `start` link works without a main Mini App set in BotFather.
      const url = botUsername ? `https://t.me/${botUsername}?start=${kind}_${id}` : location.href;
      call('web_app_open_tg_link', {
        path_full: `/share/url?url=${encodeURIComponent(url)}&text=${encodeURIComponent(title)}`,
      });
      return Promise.resolve('shared');
    },
    openChat(botUsername) {
      if (botUsername) call('web_app_open_tg_link', { path_full: `/${botUsername}` });
      call('web_app_close');
    },
    buttons: {
      back(onPress) {
        const stop = on('back_button_pressed', onPress);
        call('web_app_setup_back_button', { is_visible: true });
        return () => {
          stop();
          call('web_app_setup_back_button', { is_visible: false });
        };
      },
      main: createMainButton(call),
    },
  };
}

function createMainButton(call: PostEventFn): NonNullable<Host['buttons']>['main'] {
  let hiding: number | undefined;
  return ({ text, busy }, onPress) => {
    clearTimeout(hiding);
    const stop = on('main_button_pressed', onPress);
    call('web_app_setup_main_button', {
      is_visible: true,
      is_active: !busy,
      is_progress_visible: busy,
      text,
    });
    return () => {
      stop();
      // Deferred, or the button would slide out and in each time its text changes.
      hiding = setTimeout(() => call('web_app_setup_main_button', { is_visible: false }));
    };
  };
}
