/** What frontend/app/offline.py puts at the top of the service worker. */
declare const SITE: { version: string; language: string; files: string[]; offline: string; icon: string; badge: string };
