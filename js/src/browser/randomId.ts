/** Random bytes, in hexadecimal. `crypto.randomUUID` needs HTTPS, which a classroom lacks. */
export const randomId = (bytes = 6) =>
  Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");
