import { type Connection, ErrorCodes, Message, ResponseError } from "vscode-languageserver";
import { createConnection } from "vscode-languageserver/node";
import { faultInParams } from "./params.js";

/** No handler has this name, so a request that is given it reaches the one for unknown methods. */
const REFUSED = "tfhelm/refused";
/** What a request with faulty params becomes, so that no handler has to doubt its own. */
const MALFORMED = "tfhelm/malformed";

/** A connection on standard input and output that serves only between `initialize` and `shutdown`. */
export function connectOnStdio(): Connection {
  let refusal: ResponseError | undefined = new ResponseError(
    ErrorCodes.ServerNotInitialized,
    "Send initialize first.",
  );
  const connection: Connection = createConnection(process.stdin, process.stdout, {
    messageStrategy: {
      handleMessage(message, next) {
        if (Message.isNotification(message)) {
          if (refusal && message.method !== "exit") return undefined;
          const fault = faultInParams(message.method, message.params);
          return fault ? connection.console.error(`Ignored ${fault}`) : next(message);
        }
        if (!Message.isRequest(message)) return next(message);
        const starts = message.method === "initialize" && refusal?.code === ErrorCodes.ServerNotInitialized;
        const fault = refusal && !starts ? undefined : faultInParams(message.method, message.params);
        if (starts && !fault) refusal = undefined;
        const instead = fault ? { method: MALFORMED, params: { fault } } : refusal && { method: REFUSED };
        const request = { ...message, ...instead };
        const handled = next(request);
        if (request.method === "shutdown")
          refusal = new ResponseError(ErrorCodes.InvalidRequest, "The server is shut down.");
        return handled;
      },
    },
  });
  connection.onRequest(
    MALFORMED,
    ({ fault }: { fault: string }) => new ResponseError(ErrorCodes.InvalidParams, fault),
  );
  connection.onRequest(
    (method) => refusal ?? new ResponseError(ErrorCodes.MethodNotFound, `Unknown method ${method}.`),
  );
  return connection;
}
