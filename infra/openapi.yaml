openapi: 3.1.0
info:
  title: deltagate
  version: 0.1.0
  description: >-
    Marks each record of a page as new, changed, unchanged, duplicate or rejected, and passes on only the changes.
    Every request is safe to repeat. An unknown query parameter or body member is refused.
    Any body may be sent with `Content-Encoding: gzip`. See docs/api.md.
servers:
  - url: https://{api}.execute-api.{region}.amazonaws.com
    description: A deployed stack
    variables:
      api: {default: abc123}
      region: {default: us-east-1}
  - url: http://127.0.0.1:8080
    description: deltagate serve, which takes unsigned requests
security:
  - iam: []

paths:
  /feeds/{feed}/records:
    parameters: [{$ref: "#/components/parameters/feed"}]
    post:
      operationId: records
      summary: Mark a page, publish its changes, then store their fingerprints
      parameters:
        - name: dryRun
          in: query
          description: Only mark. Nothing is sent or stored.
          schema: {type: boolean, default: false}
      requestBody: {$ref: "#/components/requestBodies/Page"}
      responses:
        "200": {$ref: "#/components/responses/Page"}
        "400": {$ref: "#/components/responses/Malformed"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/WrongType"}
        "500": {$ref: "#/components/responses/Broken"}
        "503": {$ref: "#/components/responses/Retry"}

  /feeds/{feed}/check:
    parameters: [{$ref: "#/components/parameters/feed"}]
    post:
      operationId: check
      summary: Mark a page, and give each new or changed record a token to commit
      requestBody: {$ref: "#/components/requestBodies/Page"}
      responses:
        "200": {$ref: "#/components/responses/Page"}
        "400": {$ref: "#/components/responses/Malformed"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/WrongType"}
        "500": {$ref: "#/components/responses/Broken"}
        "503": {$ref: "#/components/responses/Retry"}

  /feeds/{feed}/commit:
    parameters: [{$ref: "#/components/parameters/feed"}]
    post:
      operationId: commit
      summary: Store the fingerprints of checked records that the target accepted
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [tokens]
              properties:
                tokens: {type: array, items: {type: string}}
      responses:
        "200":
          description: What became of the tokens.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [committed, superseded]
                properties:
                  committed: {$ref: "#/components/schemas/Count"}
                  superseded:
                    description: Tokens that were no longer their key's latest. Those records come up again.
                    $ref: "#/components/schemas/Count"
        "400": {$ref: "#/components/responses/Malformed"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/WrongType"}
        "500": {$ref: "#/components/responses/Broken"}
        "503": {$ref: "#/components/responses/Retry"}

  /feeds/{feed}/explain:
    parameters: [{$ref: "#/components/parameters/feed"}]
    post:
      operationId: explain
      summary: Say what the ledger holds for a key, and what a page would do with it
      description: It changes nothing. It is a POST so that keys stay out of access logs.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [key]
              properties:
                key: {$ref: "#/components/schemas/Key"}
                view: {type: string, description: "Default: every keyed view, if they share a key."}
                records: {$ref: "#/components/schemas/Records"}
      responses:
        "200":
          description: One explanation per view.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [explanations]
                properties:
                  explanations: {type: array, items: {$ref: "#/components/schemas/Explanation"}}
        "400": {$ref: "#/components/responses/Malformed"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/WrongType"}
        "500": {$ref: "#/components/responses/Broken"}
        "503": {$ref: "#/components/responses/Retry"}

  /feeds/{feed}/resend:
    parameters: [{$ref: "#/components/parameters/feed"}]
    post:
      operationId: resend
      summary: Mark keys so that the next run sends them again
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              description: Give one of `keys`, `run`, or `all` as true.
              additionalProperties: false
              properties:
                keys: {type: array, maxItems: 10000, items: {$ref: "#/components/schemas/Key"}}
                all: {type: boolean}
                run: {type: string, description: "Repeat what this run of files sent, in every view. `last` names the latest."}
                view: {type: string, description: "Default: every keyed view. With `keys`, they must share a key."}
      responses:
        "200":
          description: How many keys are marked, by view.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [marked]
                properties:
                  marked: {type: object, additionalProperties: {$ref: "#/components/schemas/Count"}}
        "400": {$ref: "#/components/responses/Malformed"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/WrongType"}
        "500": {$ref: "#/components/responses/Broken"}
        "503": {$ref: "#/components/responses/Retry"}

  /feeds/{feed}/release:
    parameters: [{$ref: "#/components/parameters/feed"}]
    post:
      operationId: release
      summary: Apply a held or failed S3 run or, given an empty object, accept the feed's new settings
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              dependentRequired: {baseline: [run], migrate: [run]}
              properties:
                run: {type: string}
                baseline: {type: boolean, description: Adopt the run's file without sending it.}
                migrate: {type: boolean, description: "Send what differs under the old settings and columns, then adopt the new ones."}
      responses:
        "200":
          description: The views whose new settings were accepted.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [accepted]
                properties:
                  accepted: {type: array, items: {type: string}}
        "202":
          description: The run will be planned afresh in its turn. Its report tells how that ended.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [run, mode]
                properties:
                  run: {type: string}
                  mode: {enum: [force, baseline, migrate, apply]}
        "400": {$ref: "#/components/responses/Malformed"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/WrongType"}
        "500": {$ref: "#/components/responses/Broken"}
        "503": {$ref: "#/components/responses/Retry"}

  /feeds/{feed}/runs:
    parameters: [{$ref: "#/components/parameters/feed"}]
    get:
      operationId: runs
      summary: List the reports of recent file runs, newest first
      parameters:
        - name: limit
          in: query
          schema: {type: integer, minimum: 1, maximum: 100, default: 20}
      responses:
        "200":
          description: The reports. Pages are not kept.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [runs]
                properties:
                  runs: {type: array, items: {$ref: "#/components/schemas/Report"}}
        "400": {$ref: "#/components/responses/Malformed"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "500": {$ref: "#/components/responses/Broken"}
        "503": {$ref: "#/components/responses/Retry"}

  /feeds/{feed}/runs/{run}:
    parameters:
      - $ref: "#/components/parameters/feed"
      - {name: run, in: path, required: true, schema: {type: string}}
    get:
      operationId: run
      summary: Get one file run's report
      responses:
        "200":
          description: The report.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Report"}
        "400": {$ref: "#/components/responses/Malformed"}
        "404": {$ref: "#/components/responses/NotFound"}
        "500": {$ref: "#/components/responses/Broken"}
        "503": {$ref: "#/components/responses/Retry"}

components:
  securitySchemes:
    iam:
      type: apiKey
      in: header
      name: Authorization
      description: AWS Signature Version 4, for the service execute-api.
      x-amazon-apigateway-authtype: awsSigv4

  parameters:
    feed:
      name: feed
      in: path
      required: true
      schema: {type: string, pattern: "^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}$"}

  requestBodies:
    Page:
      required: true
      description: Up to 10,000 records, in UTF-8 unless Content-Type names a charset.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Records"}
        application/x-ndjson:
          schema: {type: string, description: One JSON object per line.}
        text/csv:
          schema: {type: string, description: "A header row, then the records."}

  responses:
    Page:
      description: The report, and each record's verdicts in the order given.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Page"}
    Malformed:
      description: The request is wrong. Nothing changed.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    NotFound:
      description: There is no such feed or run.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    Conflict:
      description: The page is held, or the request does not fit the feed or its state.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    TooLarge:
      description: The request or its answer is past a limit. Nothing changed.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    WrongType:
      description: The Content-Type, its charset or the Content-Encoding is not one that is read.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    Broken:
      description: The feed file, a queue or a permission is wrong, or deltagate has a fault.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    Retry:
      description: Time ran out or a service failed. Part of the work may be done; repeat the whole request.
      headers:
        Retry-After:
          required: true
          description: In seconds.
          schema: {type: integer}
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}

  schemas:
    Count: {type: integer, minimum: 0}
    Records: {type: array, maxItems: 10000, items: {type: object}}
    Key:
      description: As on the command line, as an array of its parts, or as the `key` of a message.
      type: [string, number, boolean, array, object]
      examples: ["AMS,P100", [AMS, P100], {warehouse: AMS, sku: P100}]

    Page:
      type: object
      additionalProperties: false
      required: [report, records]
      properties:
        report: {$ref: "#/components/schemas/Report"}
        records:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [index, views]
            properties:
              index: {$ref: "#/components/schemas/Count"}
              views: {type: object, additionalProperties: {$ref: "#/components/schemas/Mark"}}
    Mark:
      type: object
      additionalProperties: false
      required: [verdict]
      properties:
        verdict: {enum: [new, changed, unchanged, duplicate, rejected, filtered, grouped, deleted]}
        token: {type: string, description: "From check, for a new or changed record."}
        reason: {type: string, description: "For a duplicate, a reject or a filtered row."}

    Report:
      type: object
      additionalProperties: false
      required: [version, feed, run, status, reason, warnings, read, skipped, views, mode, sources, started, millis]
      properties:
        version: {const: 1}
        feed: {type: string}
        run: {type: string}
        status: {enum: [applied, previewed, held, superseded, failed]}
        reason: {type: [string, "null"]}
        warnings: {type: array, items: {type: string}}
        read: {$ref: "#/components/schemas/Count"}
        skipped: {$ref: "#/components/schemas/Count"}
        views: {type: object, additionalProperties: {$ref: "#/components/schemas/Counts"}}
        mode: {enum: [apply, dry-run, baseline, force, migrate, check]}
        sources: {type: array, items: {type: string}}
        started: {type: string, format: date-time}
        millis: {$ref: "#/components/schemas/Count"}
        usage: {$ref: "#/components/schemas/Usage"}
    Counts:
      type: object
      additionalProperties: false
      required: [new, changed, unchanged, duplicate, rejected, deleted, conflicts]
      properties:
        new: {$ref: "#/components/schemas/Count"}
        changed: {$ref: "#/components/schemas/Count"}
        unchanged: {$ref: "#/components/schemas/Count"}
        duplicate: {$ref: "#/components/schemas/Count"}
        rejected: {$ref: "#/components/schemas/Count"}
        filtered: {$ref: "#/components/schemas/Count"}
        grouped: {$ref: "#/components/schemas/Count"}
        deleted: {$ref: "#/components/schemas/Count"}
        conflicts: {$ref: "#/components/schemas/Count"}
        withheld: {$ref: "#/components/schemas/Count"}
        refused: {$ref: "#/components/schemas/Count"}
        changedFields: {type: object, additionalProperties: {$ref: "#/components/schemas/Count"}}
    Usage:
      type: object
      description: What the run asked of AWS, and its price in us-east-1.
      additionalProperties: false
      required: [dynamoRequests, readUnits, writeUnits, sqsRequests, s3Requests, usd]
      properties:
        dynamoRequests: {$ref: "#/components/schemas/Count"}
        readUnits: {type: number}
        writeUnits: {type: number}
        sqsRequests: {$ref: "#/components/schemas/Count"}
        s3Requests: {$ref: "#/components/schemas/Count"}
        usd: {type: number}

    Explanation:
      type: object
      additionalProperties: false
      required: [feed, view, key, shard, state, meaning, fingerprint, expires, missingSnapshots, hold, rows]
      properties:
        feed: {type: string}
        view: {type: string}
        key: {type: object, additionalProperties: {type: string}}
        shard: {$ref: "#/components/schemas/Count"}
        state: {enum: [absent, stored, expired, resend, checked, in-doubt]}
        meaning: {type: string}
        fingerprint: {type: [string, "null"]}
        expires: {type: [string, "null"], format: date-time}
        missingSnapshots: {$ref: "#/components/schemas/Count"}
        hold: {type: [string, "null"], description: Why a run would be held.}
        rows:
          type: array
          description: The given records that have the key. Empty if none were given.
          items:
            type: object
            additionalProperties: false
            required: [uri, line, verdict, sent, reason]
            properties:
              uri: {type: [string, "null"]}
              line: {type: [integer, "null"], description: "The record's place in the array, from 1."}
              verdict: {enum: [new, changed, unchanged, duplicate, rejected, filtered, grouped, absent]}
              sent: {type: boolean}
              reason: {type: string}

    Problem:
      type: object
      description: An RFC 9457 problem document.
      additionalProperties: false
      required: [type, title, status, code, detail]
      properties:
        type: {const: "about:blank"}
        title: {type: string}
        status: {type: integer}
        code:
          enum: [malformed, forbidden, not-found, wrong-method, held, conflict, too-large, wrong-type, setup, internal,
                 busy, unavailable]
        detail: {type: string, description: "The cause, and what to do."}
        report: {$ref: "#/components/schemas/Report"}
