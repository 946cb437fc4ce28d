import { type Connection, ErrorCodes, Message, ResponseError } from "vscode-languageserver";
import { createConnection } from "vscode-languageserver/node";

/** No handler has this name, so a request that is given it reaches the one for unknown methods. */
const REFUSED = "tfhelm/refused";

/** A connection on standard input and output that serves only between `initialize` and `shutdown`. */
export function connectOnStdio(): Connection {
  let refusal: ResponseError | undefined = new ResponseError(
    ErrorCodes.ServerNotInitialized,
    "Send initialize first.",
  );
  const connection = createConnection(process.stdin, process.stdout, {
    messageStrategy: {
      handleMessage(message, next) {
        if (Message.isNotification(message) && refusal && message.method !== "exit") return undefined;
        if (!Message.isRequest(message)) return next(message);
        if (message.method === "initialize" && refusal?.code === ErrorCodes.ServerNotInitialized)
          refusal = undefined;
        const request = refusal ? { ...message, method: REFUSED } : message;
        const handled = next(request);
        if (request.method === "shutdown")
          refusal = new ResponseError(ErrorCodes.InvalidRequest, "The server is shut down.");
        return handled;
      },
    },
  });
  connection.onRequest(
    (method) => refusal ?? new ResponseError(ErrorCodes.MethodNotFound, `Unknown method ${method}.`),
  );
  return connection;
}
