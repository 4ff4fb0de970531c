/** What pages/offline_pages.py writes in front of the service worker's script. */
declare const RELEASE: { name: string; pages: Record<string, string>; assets: string[]; policy: string };
