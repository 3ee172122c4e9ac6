// The table's WebSocket, which comes back by itself after a drop.

const LONGEST_WAIT = 5000;

export function connect(token, { onMessage, onDrop }) {
  let socket;
  let wait = 250;

  function open() {
    socket = new WebSocket(`${location.protocol === "https:" ? "wss" : "ws"}://${location.host}/ws/${token}`);
    socket.onmessage = ({ data }) => {
      wait = 250;
      onMessage(JSON.parse(data));
    };
    socket.onclose = ({ code, reason }) => {
      // The server uses codes from 4000 when trying again would not help.
      const final = code >= 4000;
      onDrop(final ? reason || "This table has closed." : "The connection was lost. Trying again…");
      if (!final) setTimeout(open, wait);
      wait = Math.min(wait * 2, LONGEST_WAIT);
    };
  }

  open();
  return (type, fields = {}) => {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ type, ...fields }));
  };
}
