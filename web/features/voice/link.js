/** One WebRTC connection. It is negotiated once; if it fails, `Peer` makes another. */

/**
 * What two browsers send each other in a `signal`.
 * @typedef {object} Signal
 * @property {string} link
 * @property {RTCSessionDescriptionInit} [description]
 * @property {RTCIceCandidateInit} [candidate]
 */

/** @typedef {{iceServers: RTCIceServer[], bitsPerSecond: number}} Settings */

/** Headers cost more than the speech in a packet of the usual 20 ms, and a page may send to seven others. */
const PACKET_MS = 60;

export class Link {
  #connection;
  #send;
  #bitsPerSecond;

  /**
   * @param {string} id tells its signals from those of an earlier link
   * @param {Settings} settings
   * @param {{send: (signal: Signal) => void, play: (track: MediaStreamTrack) => void, changed: () => void}} listener
   */
  constructor(id, { iceServers, bitsPerSecond }, { send, play, changed }) {
    this.id = id;
    this.#send = send;
    this.#bitsPerSecond = bitsPerSecond;
    const connection = (this.#connection = new RTCPeerConnection({ iceServers, bundlePolicy: 'max-bundle' }));
    connection.onicecandidate = ({ candidate }) => candidate && send({ link: id, candidate: candidate.toJSON() });
    connection.ontrack = ({ track }) => track.kind === 'audio' && play(track);
    connection.onconnectionstatechange = changed;
  }

  get state() {
    return this.#connection.connectionState;
  }

  /** Each side has the other's description, so only the network can stand in the way. */
  get isNegotiated() {
    return this.#connection.currentRemoteDescription !== null;
  }

  /** @param {MediaStreamTrack | null} track */
  async speakWith(track) {
    const [sender] = this.#connection.getSenders();
    if (sender?.track !== track) await sender?.replaceTrack(track);
  }

  async offer() {
    this.#connection.addTransceiver('audio');
    await this.#connection.setLocalDescription();
    this.sendDescription();
  }

  /** It may be sent again if it was lost, and then it also holds the candidates found so far. */
  sendDescription() {
    const description = this.#connection.localDescription?.toJSON();
    if (description) this.#send({ link: this.id, description });
  }

  /** @param {Signal} signal */
  async receive({ description, candidate }) {
    const connection = this.#connection;
    if (candidate) await connection.addIceCandidate(candidate);
    if (!description) return;
    if (!connection.remoteDescription) {
      const sdp = forSpeech(description.sdp ?? '', this.#bitsPerSecond);
      await connection.setRemoteDescription({ ...description, sdp });
      if (description.type !== 'offer') return;
      connection.getTransceivers()[0].direction = 'sendrecv';
      await connection.setLocalDescription();
    }
    if (description.type === 'offer') this.sendDescription();
  }

  /** The loudness of the latest packet, from 0 to 1, with a number that changes with each packet. */
  latestSound() {
    const [source] = this.#connection.getReceivers()[0]?.getSynchronizationSources() ?? [];
    return { level: source?.audioLevel ?? 0, packet: source?.rtpTimestamp };
  }

  close() {
    this.#connection.close();
  }
}

/**
 * A browser encodes as the other side's description asks. This has it ask for little, and for nothing during silence.
 * @param {string} sdp
 * @param {number} bitsPerSecond
 */
const forSpeech = (sdp, bitsPerSecond) =>
  sdp.replace(
    /^a=fmtp:.*useinbandfec=1.*$/m,
    (opus) =>
      `${opus.split(' ')[0]} useinbandfec=1;usedtx=1;maxaveragebitrate=${bitsPerSecond}\r\na=ptime:${PACKET_MS}`,
  );
