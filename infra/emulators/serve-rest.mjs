// Serves json-server's plain REST API for /products, and oauth2-mock-server's tokens under /oauth, on one free loopback
// port. Prints the port, and ends when its parent closes standard input. Under /secure the API needs a valid token.
import { createPublicKey, verify } from "node:crypto";
import jsonServer from "json-server";
import { OAuth2Issuer, OAuth2Service } from "oauth2-mock-server";

const issuer = new OAuth2Issuer();
issuer.url = "http://127.0.0.1";
const key = createPublicKey({ key: await issuer.keys.generate("RS256"), format: "jwk" });

function requireToken(request, response, next) {
  const [header, claims, signature = ""] = (request.get("Authorization") ?? "").replace("Bearer ", "").split(".");
  const valid = verify("sha256", Buffer.from(`${header}.${claims}`), key, Buffer.from(signature, "base64url"));
  return valid ? next() : response.sendStatus(401);
}

const products = jsonServer.router({ products: [] });
const server = jsonServer
  .create()
  .use("/oauth", new OAuth2Service(issuer).requestHandler)
  .use("/secure", requireToken, products)
  .use(products)
  .listen(0, "127.0.0.1", () => console.log(String(server.address().port)));
process.stdin.on("end", () => process.exit()).resume();
