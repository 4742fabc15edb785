import { fetchFromSite, postHeaders, timeoutSignal } from "./api.js";
import { holdReloadWhile, noteVersion, pageVersion } from "./app/version.js";

/**
 * @typedef {import("./types.js").Action} Action
 * @typedef {import("./types.js").Message} Message
 * @typedef {"connecting" | "live" | "http" | "offline"} Status
 *
 * @typedef {object} Listener
 * @property {string} greeting The type of the message that a working socket sends first.
 * @property {string} [query] Added to the route when it is read over HTTP.
 * @property {() => number} [version] The newest state that the page has.
 * @property {(message: Message) => void} onMessage
 * @property {() => void} [onResync] The connection is back, and messages may have been missed.
 * @property {(status: Status) => void} [onStatus]
 * @property {() => void} [onPoll] A poll over HTTP has succeeded.
 */

const PING_MS = 2500;
const DEAD_MS = 9000;
const POLL_MS = 1500;
const RESEND_MS = 3000;
const LONGEST_RETRY_MS = 10_000;
// One failure may be chance. More, while HTTP works, mean that the network blocks sockets.
const FAILURES_BEFORE_HTTP = 2;

/** The socket of a game, an event, a study or the lobby. It reconnects by itself, and carries on over HTTP meanwhile. */
export class Connection {
  /** @type {Status} */
  status = "connecting";
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #polling = false;
  #wasUnreachable = false;
  #heardAt = 0;
  #pingedAt = 0;
  #retry = 0;
  /**
   * Unanswered actions. Only the oldest is sent, so that they are carried out in order.
   * @type {{action: Action, resolve: (isDone: boolean) => void}[]}
   */
  #pending = [];
  #sentAt = 0;
  #route;
  #listener;

  /**
   * @param {string} route
   * @param {Listener} listener
   */
  constructor(route, listener) {
    this.#route = route;
    this.#listener = listener;
  }

  open() {
    this.#connect();
    holdReloadWhile(() => this.#pending.length > 0);
    setInterval(() => this.#ping(), PING_MS);
    setInterval(() => this.#poll(), POLL_MS);
    // The server may have been unable to say what became of an action.
    setInterval(() => performance.now() - this.#sentAt >= RESEND_MS && this.#sendFirst(), RESEND_MS);
    // A tab that slept must not show old clocks until its next ping.
    document.addEventListener("visibilitychange", () => document.hidden || this.#ping());
  }

  /**
   * Sends an action again and again, until the server has answered it.
   * @param {Action} action
   * @returns {Promise<boolean>} True once it is carried out. False if it is refused, which the listener hears too.
   */
  send(action) {
    // By this id the server carries it out only once. There is no crypto.randomUUID on plain HTTP.
    const action_id = crypto.getRandomValues(new Uint32Array(2)).join("-");
    return new Promise((resolve) => {
      this.#pending.push({ action: { action_id, ...action }, resolve });
      if (this.#pending.length === 1) this.#sendFirst();
    });
  }

  /**
   * For a move, which a state confirms, and which the listener sends again on a resync.
   * @param {Action} action
   */
  async sendOnce(action) {
    const body = JSON.stringify(action);
    if (this.status === "live") return this.#socket?.send(body);
    const answer = await this.#request("/actions", { method: "POST", headers: postHeaders(), body });
    if (!answer) return;
    // An answer over HTTP has no id, so add the one that a socket's would have.
    const { action_id } = action;
    this.#receive(answer.type === "refused" ? { ...answer, action_id } : answer);
    if (action_id && answer.type !== "refused") this.#receive({ type: "done", action_id });
  }

  /** Fetches the whole game or lobby over HTTP. Returns whether the site was reached. */
  async read() {
    const answer = await this.#request(this.#listener.query ?? "", {});
    if (answer) this.#receive(answer);
    return answer !== null;
  }

  #sendFirst() {
    if (!this.#pending.length) return;
    this.#sentAt = performance.now();
    this.sendOnce(this.#pending[0].action);
  }

  /** @param {Message} message */
  #receive(message) {
    const isAnswer = message.type === "done" || (message.type === "refused" && message.action_id);
    if (!isAnswer) return this.#listener.onMessage(message);
    // With the database out of reach, the server cannot tell whether it was carried out.
    if (message.type === "refused" && message.code === "unavailable") return;
    // An action that was sent twice may be answered twice.
    if (!message.action_id || this.#pending.at(0)?.action.action_id !== message.action_id) return;
    this.#pending.shift()?.resolve(message.type === "done");
    this.#sendFirst();
    if (message.type === "refused") this.#listener.onMessage(message);
  }

  #connect() {
    const query = pageVersion && `?frontend=${pageVersion}`;
    const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/ws/v1/${this.#route}${query}`);
    this.#socket = socket;
    this.#heardAt = performance.now();
    socket.onclose = () => this.#drop();
    socket.onmessage = ({ data }) => {
      /** @type {Message} */
      const message = JSON.parse(data);
      this.#heardAt = performance.now();
      if (message.type === "outdated") return noteVersion(message.frontend);
      if (this.status !== "live") {
        // A socket that opens and closes again has not connected. One that greets us has.
        if (message.type !== this.#listener.greeting) return;
        this.#failures = 0;
        this.#wasUnreachable = false;
        this.#setStatus("live");
      }
      this.#receive(message);
    };
  }

  #drop() {
    if (!this.#socket) return;
    // A dead socket can take minutes to close, so we do not wait for it.
    Object.assign(this.#socket, { onclose: null, onmessage: null }).close();
    this.#socket = null;
    if (this.status === "live") this.#setStatus("offline");
    else this.#failures++;
    // Jitter, so that the players do not all reconnect at once after a restart.
    const wait = Math.min(500 * 2 ** this.#failures, LONGEST_RETRY_MS) * (0.5 + Math.random() / 2);
    this.#retry = setTimeout(() => this.#connect(), wait);
  }

  #ping() {
    const now = performance.now();
    // A hidden tab's timers may run once a minute. Silence counts only once a ping has gone unanswered.
    const unanswered = this.status !== "live" || this.#pingedAt > this.#heardAt;
    if (unanswered && now - this.#heardAt > DEAD_MS - PING_MS / 2) {
      this.#drop();
    } else if (this.status === "live") {
      this.#pingedAt = now;
      this.sendOnce({ type: "ping", version: this.#listener.version?.() });
    }
  }

  async #poll() {
    if (this.status === "live" || this.#polling) return;
    this.#polling = true;
    const reached = await this.read();
    this.#polling = false;
    if (/** @type {Status} */ (this.status) === "live") return;
    if (reached && this.#wasUnreachable) {
      // The site was out of reach, so the failures so far say nothing about sockets.
      this.#failures = 0;
      clearTimeout(this.#retry);
      if (!this.#socket) this.#connect();
    } else if (reached && this.#failures >= FAILURES_BEFORE_HTTP) {
      this.#setStatus("http");
    }
    this.#wasUnreachable = !reached;
    if (reached) this.#listener.onPoll?.();
  }

  /**
   * @param {string} path
   * @param {RequestInit} options
   * @returns {Promise<Message | null>} Null if the site was not reached.
   */
  async #request(path, options) {
    try {
      const signal = timeoutSignal(DEAD_MS);
      const response = await fetchFromSite(`/api/v1/${this.#route}${path}`, {
        ...options,
        signal,
        cache: "no-store",
      });
      if (response.status >= 500) throw new Error(response.statusText);
      return response.ok ? await response.json() : { ...(await response.json()), type: "refused" };
    } catch {
      if (this.status !== "live") this.#setStatus("offline");
      return null;
    }
  }

  /** @param {Status} status */
  #setStatus(status) {
    if (status === this.status) return;
    this.status = status;
    if (status !== "offline") {
      this.#listener.onResync?.();
      this.#sendFirst();
    }
    this.#listener.onStatus?.(status);
  }
}
