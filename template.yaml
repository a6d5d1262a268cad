AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::Serverless-2016-10-31
Description: deltagate turns full exports into deltas. Run `mvn package` first; see docs/deployment.md.

Parameters:
  AlarmEmail:
    Type: String
    Default: ""
    AllowedPattern: ([^@\s]+@[^@\s]+)?
    Description: An address to subscribe to the alarm topic.
  OldMessageSeconds:
    Type: Number
    Default: 21600
    MinValue: 60
    MaxValue: 864000
    Description: How long a change may wait in the queue before an alarm. SQS destroys it after 14 days.
  FeedQueueArns:
    Type: CommaDelimitedList
    Default: ""
    Description: Queues that feed files may name, besides those called <stack>-feed-*. ARNs, which may end in *.
  SourceBucketArns:
    Type: CommaDelimitedList
    Default: ""
    Description: What workflows may read besides the inbox, as in arn:aws:s3:::exports,arn:aws:s3:::exports/*
  FileMemory:
    Type: Number
    Default: 3008
    MinValue: 1024
    MaxValue: 10240
    Description: Megabytes for each function that reads files. A new account may be held to 3008.
  LogDays:
    Type: Number
    Default: 30
    AllowedValues: [7, 14, 30, 60, 90, 180, 365, 731]
    Description: How long logs are kept.
  DeliverToTargets:
    Type: String
    Default: "false"
    AllowedValues: ["true", "false"]
    Description: Adds the delivery function, which takes the change queue's messages to the targets in their feed files.
  DeliveryUrl:
    Type: String
    Default: ""
    NoEcho: true
    AllowedPattern: (https://\S+)?
    ConstraintDescription: must start with https://
    Description: Where to POST the messages of feeds that name no target. Giving it adds the delivery function too.
  DeliveryRate:
    Type: String
    Default: "10"
    AllowedPattern: '[1-9]\d{0,5}(/[sm])?'
    Description: For DeliveryUrl, requests in any second, retries included; or N/m, in any minute.
  DeliveryCredentialParameter:
    Type: String
    Default: ""
    AllowedPattern: (/[\w./-]+)?
    ConstraintDescription: must be an SSM parameter's name that starts with /
    Description: The SSM parameter that holds the credential header's whole value.
  DeliveryCredentialHeader:
    Type: String
    Default: Authorization
    AllowedPattern: '[A-Za-z0-9-]+'
    Description: The header that carries the credential.
  DeliveryConcurrency:
    Type: Number
    Default: 5
    MinValue: 2
    MaxValue: 100
    Description: Instances of the delivery function, each with one batch under way. They share each rate.

Conditions:
  HasAlarmEmail: !Not [!Equals [!Ref AlarmEmail, ""]]
  HasFeedQueues: !Not [!Equals [!Join ["", !Ref FeedQueueArns], ""]]
  HasSourceBuckets: !Not [!Equals [!Join ["", !Ref SourceBucketArns], ""]]
  Delivers: !Or [!Equals [!Ref DeliverToTargets, "true"], !Not [!Equals [!Ref DeliveryUrl, ""]]]
  HasCredential: !Not [!Equals [!Ref DeliveryCredentialParameter, ""]]

Globals:
  Function:
    Runtime: java25
    Architectures: [arm64]
    LoggingConfig:
      # The functions write JSON themselves, and their metrics are lines of this log.
      LogFormat: Text
      LogGroup: !Ref Logs
    Environment:
      Variables:
        AWS_EMF_ENVIRONMENT: Lambda
        DELTAGATE_STACK: !Ref AWS::StackName
        DELTAGATE_TABLE: !Ref Table
        DELTAGATE_QUEUE: !Ref ChangeQueue

Resources:
  # ---- State, which outlives the stack ----

  Table:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}
      KeySchema:
        - {AttributeName: pk, KeyType: HASH}
        - {AttributeName: sk, KeyType: RANGE}
      TimeToLiveSpecification: {AttributeName: ttl, Enabled: true}
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}
      SSESpecification: {SSEEnabled: true}

  # The inbox refers to the file function, so that function and its policies spell out this name: a reference back
  # would be a cycle. The stack's id is lower case, and differs from that of a deleted stack whose inbox remains.
  InboxBucket:
    Type: AWS::S3::Bucket
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BucketName: !Sub ["deltagate-inbox-${Id}", {Id: !Select [2, !Split [/, !Ref AWS::StackId]]}]
      VersioningConfiguration: {Status: Enabled}
      BucketEncryption:
        ServerSideEncryptionConfiguration:
          - ServerSideEncryptionByDefault: {SSEAlgorithm: AES256}
      PublicAccessBlockConfiguration:
        BlockPublicAcls: true
        BlockPublicPolicy: true
        IgnorePublicAcls: true
        RestrictPublicBuckets: true
      LifecycleConfiguration:
        Rules:
          # A held run can be released for 90 days, and reads the version that it was given.
          - Id: old-versions
            Status: Enabled
            NoncurrentVersionExpiration: {NoncurrentDays: 100}
            ExpiredObjectDeleteMarker: true
            AbortIncompleteMultipartUpload: {DaysAfterInitiation: 7}

  DataBucket:
    Type: AWS::S3::Bucket
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      VersioningConfiguration: {Status: Enabled}
      BucketEncryption:
        ServerSideEncryptionConfiguration:
          - ServerSideEncryptionByDefault: {SSEAlgorithm: AES256}
      PublicAccessBlockConfiguration:
        BlockPublicAcls: true
        BlockPublicPolicy: true
        IgnorePublicAcls: true
        RestrictPublicBuckets: true
      LifecycleConfiguration:
        Rules:
          # A pointer may spend 14 days in the change queue, and 14 more as a dead letter.
          - Id: payloads
            Status: Enabled
            Prefix: payloads/
            ExpirationInDays: 30
            NoncurrentVersionExpiration: {NoncurrentDays: 1}
          # Runs delete their own spool. This is for those that could not.
          - Id: spool
            Status: Enabled
            Prefix: spool/
            ExpirationInDays: 7
            NoncurrentVersionExpiration: {NoncurrentDays: 1}
          - Id: leftovers
            Status: Enabled
            ExpiredObjectDeleteMarker: true
            AbortIncompleteMultipartUpload: {DaysAfterInitiation: 7}

  InboxBucketPolicy:
    Type: AWS::S3::BucketPolicy
    Properties:
      Bucket: !Ref InboxBucket
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Deny
            Principal: "*"
            Action: s3:*
            Resource: [!GetAtt InboxBucket.Arn, !Sub "${InboxBucket.Arn}/*"]
            Condition:
              Bool: {aws:SecureTransport: "false"}

  DataBucketPolicy:
    Type: AWS::S3::BucketPolicy
    Properties:
      Bucket: !Ref DataBucket
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Deny
            Principal: "*"
            Action: s3:*
            Resource: [!GetAtt DataBucket.Arn, !Sub "${DataBucket.Arn}/*"]
            Condition:
              Bool: {aws:SecureTransport: "false"}

  ChangeQueue:
    Type: AWS::SQS::Queue
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      FifoQueue: true
      DeduplicationScope: messageGroup
      FifoThroughputLimit: perMessageGroupId
      MaximumMessageSize: 1048576
      MessageRetentionPeriod: 1209600
      SqsManagedSseEnabled: true
      # Six times the delivery function's timeout, as Lambda advises.
      VisibilityTimeout: !If [Delivers, 1800, 120]
      # Counting receipts would dead-letter what a target only throttled, so the delivery function decides by itself.
      RedrivePolicy: !If
        - Delivers
        - !Ref AWS::NoValue
        - deadLetterTargetArn: !GetAtt DeadLetterQueue.Arn
          maxReceiveCount: 100

  DeadLetterQueue:
    Type: AWS::SQS::Queue
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      FifoQueue: true
      DeduplicationScope: messageGroup
      FifoThroughputLimit: perMessageGroupId
      MaximumMessageSize: 1048576
      MessageRetentionPeriod: 1209600
      SqsManagedSseEnabled: true

  # Events that the file function could not handle. Lambda's destinations cannot be FIFO queues.
  FailedEventQueue:
    Type: AWS::SQS::Queue
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      MessageRetentionPeriod: 1209600
      SqsManagedSseEnabled: true

  Logs:
    Type: AWS::Logs::LogGroup
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      RetentionInDays: !Ref LogDays

  # ---- What several functions may do ----

  # To read a feed file, compare with the ledger and send changes.
  EnginePolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [dynamodb:BatchGetItem, dynamodb:BatchWriteItem, dynamodb:PutItem, dynamodb:Query]
            Resource: !GetAtt Table.Arn
          - Effect: Allow
            Action: [s3:GetObject, s3:GetObjectVersion]
            Resource: !Sub ${DataBucket.Arn}/feeds/*
          # Without it, S3 answers 403 for a missing object.
          - Effect: Allow
            Action: s3:ListBucket
            Resource: !GetAtt DataBucket.Arn
          - Effect: Allow
            Action: s3:PutObject
            Resource: !Sub ${DataBucket.Arn}/payloads/*
          - Effect: Allow
            Action: [sqs:GetQueueAttributes, sqs:SendMessage]
            Resource:
              - !GetAtt ChangeQueue.Arn
              - !Sub arn:${AWS::Partition}:sqs:${AWS::Region}:${AWS::AccountId}:${AWS::StackName}-feed-*
          - !If
            - HasFeedQueues
            - Effect: Allow
              Action: [sqs:GetQueueAttributes, sqs:SendMessage]
              Resource: !Ref FeedQueueArns
            - !Ref AWS::NoValue
          - Effect: Allow
            Action: lambda:InvokeFunction
            Resource: !Sub arn:${AWS::Partition}:lambda:${AWS::Region}:${AWS::AccountId}:function:${AWS::StackName}-files

  # To run a feed's files. Whoever has the lease runs all that wait, so the three functions need the same.
  FilesPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: dynamodb:DeleteItem
            Resource: !GetAtt Table.Arn
          - Effect: Allow
            Action: [s3:GetObject, s3:GetObjectVersion, s3:ListBucket, s3:ListBucketVersions]
            Resource:
              - !Sub ["arn:${AWS::Partition}:s3:::deltagate-inbox-${Id}", {Id: !Select [2, !Split [/, !Ref AWS::StackId]]}]
              - !Sub ["arn:${AWS::Partition}:s3:::deltagate-inbox-${Id}/*", {Id: !Select [2, !Split [/, !Ref AWS::StackId]]}]
          - !If
            - HasSourceBuckets
            - Effect: Allow
              Action: [s3:GetObject, s3:GetObjectVersion, s3:ListBucket, s3:ListBucketVersions]
              Resource: !Ref SourceBucketArns
            - !Ref AWS::NoValue
          - Effect: Allow
            Action: [s3:GetObject, s3:GetObjectVersion, s3:PutObject]
            Resource:
              - !Sub ${DataBucket.Arn}/reports/*
              - !Sub ${DataBucket.Arn}/spool/*
          - Effect: Allow
            Action: [s3:DeleteObject, s3:DeleteObjectVersion]
            Resource: !Sub ${DataBucket.Arn}/spool/*
          - Effect: Allow
            Action: s3:ListBucketVersions
            Resource: !GetAtt DataBucket.Arn

  HandOverPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: states:StartExecution
            Resource: !Sub arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:stateMachine:${AWS::StackName}-run
          - Effect: Allow
            Action: states:DescribeExecution
            Resource: !Sub arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:execution:${AWS::StackName}-run:*

  # ---- Files ----

  # It starts the state machine, whose steps wake it, so both have fixed names.
  FileFunction:
    Type: AWS::Serverless::Function
    Properties:
      FunctionName: !Sub ${AWS::StackName}-files
      Description: Runs the files that arrive in the inbox.
      CodeUri: functions/files/target/deltagate-files.jar
      Handler: dev.deltagate.functions.files.UploadHandler
      MemorySize: !Ref FileMemory
      EphemeralStorage: {Size: 10240}
      Timeout: 900
      # It passes a long line of files on to itself, and Lambda would drop the 17th such invocation.
      RecursiveLoop: Allow
      Environment:
        Variables:
          # Lambda's Java stops at the quick compiler, which hashes and parses slowly.
          JAVA_TOOL_OPTIONS: -XX:+TieredCompilation -XX:TieredStopAtLevel=4
          DELTAGATE_INBOX: !Sub ["deltagate-inbox-${Id}", {Id: !Select [2, !Split [/, !Ref AWS::StackId]]}]
          DELTAGATE_DATA: !Ref DataBucket
          DELTAGATE_FILE_FUNCTION: !Sub ${AWS::StackName}-files
          DELTAGATE_STATE_MACHINE: !Sub arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:stateMachine:${AWS::StackName}-run
      Policies: [!Ref EnginePolicy, !Ref FilesPolicy, !Ref HandOverPolicy]
      EventInvokeConfig:
        DestinationConfig:
          OnFailure: {Type: SQS, Destination: !GetAtt FailedEventQueue.Arn}
      Events:
        Upload:
          Type: S3
          Properties:
            Bucket: !Ref InboxBucket
            Events: s3:ObjectCreated:*
        Sweep:
          Type: Schedule
          Properties:
            Schedule: rate(1 minute)
            Description: Takes up feeds whose lease has lapsed or whose retry is due.

  TaskFunction:
    Type: AWS::Serverless::Function
    Properties:
      Description: Takes a page, tokens or an S3 object from your own workflows.
      CodeUri: functions/files/target/deltagate-files.jar
      Handler: dev.deltagate.functions.files.TaskHandler
      MemorySize: !Ref FileMemory
      EphemeralStorage: {Size: 10240}
      Timeout: 900
      Environment:
        Variables:
          JAVA_TOOL_OPTIONS: -XX:+TieredCompilation -XX:TieredStopAtLevel=4
          DELTAGATE_INBOX: !Ref InboxBucket
          DELTAGATE_DATA: !Ref DataBucket
          DELTAGATE_FILE_FUNCTION: !Ref FileFunction
          DELTAGATE_STATE_MACHINE: !Ref StateMachine
      Policies: [!Ref EnginePolicy, !Ref FilesPolicy, !Ref HandOverPolicy]

  StepFunction:
    Type: AWS::Serverless::Function
    Properties:
      Description: Does each step of the state machine.
      CodeUri: functions/files/target/deltagate-files.jar
      Handler: dev.deltagate.functions.files.StepHandler
      MemorySize: !Ref FileMemory
      EphemeralStorage: {Size: 10240}
      Timeout: 900
      # A run's last step wakes the file function, which may hand over the next run.
      RecursiveLoop: Allow
      Environment:
        Variables:
          JAVA_TOOL_OPTIONS: -XX:+TieredCompilation -XX:TieredStopAtLevel=4
          DELTAGATE_INBOX: !Ref InboxBucket
          DELTAGATE_DATA: !Ref DataBucket
          DELTAGATE_FILE_FUNCTION: !Ref FileFunction
      Policies: [!Ref EnginePolicy, !Ref FilesPolicy]

  StateMachine:
    Type: AWS::Serverless::StateMachine
    Properties:
      Name: !Sub ${AWS::StackName}-run
      Type: STANDARD
      DefinitionUri: infra/state-machine/run.asl.json
      DefinitionSubstitutions:
        StepFunctionArn: !GetAtt StepFunction.Arn
      Policies:
        - Statement:
            - Effect: Allow
              Action: lambda:InvokeFunction
              Resource: !GetAtt StepFunction.Arn

  # ---- Pages ----

  HttpApi:
    Type: AWS::Serverless::HttpApi
    Properties:
      Auth:
        EnableIamAuthorizer: true
        DefaultAuthorizer: AWS_IAM

  ApiFunction:
    Type: AWS::Serverless::Function
    Properties:
      Description: Answers the HTTP API.
      CodeUri: functions/api/target/deltagate-api.jar
      Handler: dev.deltagate.functions.api.ApiHandler
      MemorySize: 2048
      # The gateway gives up at 30 seconds.
      Timeout: 29
      # SnapStart works on versions only, and with no more than the default 512 MB of /tmp.
      SnapStart: {ApplyOn: PublishedVersions}
      AutoPublishAlias: live
      AutoPublishAliasAllProperties: true
      Environment:
        Variables:
          DELTAGATE_DATA: !Ref DataBucket
          DELTAGATE_FILE_FUNCTION: !Ref FileFunction
      Policies: [!Ref EnginePolicy]
      Events:
        Feeds:
          Type: HttpApi
          Properties:
            ApiId: !Ref HttpApi
            Method: ANY
            Path: /feeds/{proxy+}
            PayloadFormatVersion: "2.0"
        # SAM points this at the alias.
        Ping:
          Type: Schedule
          Properties:
            Schedule: rate(1 day)
            Description: Lambda deletes a snapshot that has not been invoked for 14 days.
            Input: '{"ping": true}'

  # ---- Delivery ----

  DeliveryFunction:
    Type: AWS::Serverless::Function
    Condition: Delivers
    Properties:
      Description: Takes the change queue's messages to their HTTP targets.
      CodeUri: functions/delivery/target/deltagate-delivery.jar
      Handler: dev.deltagate.functions.delivery.DeliveryHandler
      MemorySize: 1024
      Timeout: 300
      Environment:
        Variables:
          DELTAGATE_DATA: !Ref DataBucket
          DELTAGATE_DEAD_LETTERS: !Ref DeadLetterQueue
          DELTAGATE_DELIVERY_URL: !Ref DeliveryUrl
          DELTAGATE_DELIVERY_RATE: !Ref DeliveryRate
          DELTAGATE_DELIVERY_HEADER: !Ref DeliveryCredentialHeader
          DELTAGATE_DELIVERY_PARAMETER: !Ref DeliveryCredentialParameter
      Policies:
        - Statement:
            - Effect: Allow
              Action: [sqs:ChangeMessageVisibility, sqs:DeleteMessage, sqs:GetQueueAttributes, sqs:ReceiveMessage]
              Resource: !GetAtt ChangeQueue.Arn
            - Effect: Allow
              Action: sqs:SendMessage
              Resource: !GetAtt DeadLetterQueue.Arn
            # The shared rates, and the marks that make the next run send a refused record again.
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:BatchWriteItem, dynamodb:PutItem]
              Resource: !GetAtt Table.Arn
            - Effect: Allow
              Action: [s3:GetObject, s3:GetObjectVersion]
              Resource:
                - !Sub ${DataBucket.Arn}/feeds/*
                - !Sub ${DataBucket.Arn}/payloads/*
            - Effect: Allow
              Action: ssm:GetParameter
              Resource: !Sub arn:${AWS::Partition}:ssm:${AWS::Region}:${AWS::AccountId}:parameter/${AWS::StackName}/secrets/*
            - Effect: Allow
              Action: s3:ListBucket
              Resource: !GetAtt DataBucket.Arn
            - !If
              - HasCredential
              - Effect: Allow
                Action: ssm:GetParameter
                Resource: !Sub arn:${AWS::Partition}:ssm:${AWS::Region}:${AWS::AccountId}:parameter${DeliveryCredentialParameter}
              - !Ref AWS::NoValue

  # Not SAM's SQS event, which would let the function read every queue of the account.
  DeliverySource:
    Type: AWS::Lambda::EventSourceMapping
    Condition: Delivers
    Properties:
      FunctionName: !Ref DeliveryFunction
      EventSourceArn: !GetAtt ChangeQueue.Arn
      # The most for a FIFO queue. The function fetches the rest of a larger batch itself.
      BatchSize: 10
      FunctionResponseTypes: [ReportBatchItemFailures]
      ScalingConfig: {MaximumConcurrency: !Ref DeliveryConcurrency}

  # ---- Alarms and dashboard ----

  # CloudWatch cannot publish to a topic under the key that AWS manages.
  AlarmKey:
    Type: AWS::KMS::Key
    DeletionPolicy: Delete
    UpdateReplacePolicy: Delete
    Properties:
      Description: !Sub Encrypts the alarm topic of ${AWS::StackName}.
      EnableKeyRotation: true
      KeyPolicy:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: {AWS: !Sub "arn:${AWS::Partition}:iam::${AWS::AccountId}:root"}
            Action: kms:*
            Resource: "*"
          - Effect: Allow
            Principal: {Service: cloudwatch.amazonaws.com}
            Action: [kms:Decrypt, "kms:GenerateDataKey*"]
            Resource: "*"

  AlarmTopic:
    Type: AWS::SNS::Topic
    Properties:
      KmsMasterKeyId: !Ref AlarmKey

  AlarmTopicPolicy:
    Type: AWS::SNS::TopicPolicy
    Properties:
      Topics: [!Ref AlarmTopic]
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: {Service: cloudwatch.amazonaws.com}
            Action: sns:Publish
            Resource: !Ref AlarmTopic
            Condition:
              StringEquals: {aws:SourceAccount: !Ref AWS::AccountId}

  AlarmSubscription:
    Type: AWS::SNS::Subscription
    Condition: HasAlarmEmail
    Properties:
      TopicArn: !Ref AlarmTopic
      Protocol: email
      Endpoint: !Ref AlarmEmail

  HeldRunAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A run was held and sent nothing. See `deltagate runs`, then `deltagate release`.
      Namespace: deltagate
      MetricName: Held
      Dimensions: [{Name: stack, Value: !Ref AWS::StackName}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  FailedRunAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A run failed. `deltagate runs` gives the reason, and says whether it is tried again.
      Namespace: deltagate
      MetricName: Failed
      Dimensions: [{Name: stack, Value: !Ref AWS::StackName}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  WithheldDeletesAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A snapshot had malformed rows, so its deletes were not sent. See the run's rejects.
      Namespace: deltagate
      MetricName: WithheldDeletes
      Dimensions: [{Name: stack, Value: !Ref AWS::StackName}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  DeadLettersAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Changes did not reach their target. Mend the cause, then run `deltagate dead-letters`.
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: !GetAtt DeadLetterQueue.QueueName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  FailedEventsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: An upload may not have been recorded. Its event is in the failed-event queue.
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: !GetAtt FailedEventQueue.QueueName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  OldMessagesAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Changes are waiting in the queue, and SQS destroys them after 14 days. Check the consumer.
      Namespace: AWS/SQS
      MetricName: ApproximateAgeOfOldestMessage
      Dimensions: [{Name: QueueName, Value: !GetAtt ChangeQueue.QueueName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: !Ref OldMessageSeconds
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  FileFunctionErrorsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The file function crashed or timed out, which leaves no report. See the log.
      Namespace: AWS/Lambda
      MetricName: Errors
      Dimensions: [{Name: FunctionName, Value: !Ref FileFunction}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  FailedExecutionsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: An execution of the state machine failed. Its history gives the cause.
      Namespace: AWS/States
      MetricName: ExecutionsFailed
      Dimensions: [{Name: StateMachineArn, Value: !Ref StateMachine}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  # Searches find each feed's metrics, so a new feed needs no deployment.
  Dashboard:
    Type: AWS::CloudWatch::Dashboard
    Properties:
      DashboardName: !Sub ${AWS::StackName}-${AWS::Region}
      DashboardBody: !Sub |
        {"start": "-P3D", "widgets": [
          {"type": "metric", "width": 8, "height": 6, "properties": {"title": "Changes", "region": "${AWS::Region}", "metrics": [
            [{"expression": "SEARCH('{deltagate,feed,stack} stack=\"${AWS::StackName}\" MetricName=\"New\"', 'Sum', 300)", "label": "${!PROP('Dim.feed')} New"}],
            [{"expression": "SEARCH('{deltagate,feed,stack} stack=\"${AWS::StackName}\" MetricName=\"Changed\"', 'Sum', 300)", "label": "${!PROP('Dim.feed')} Changed"}],
            [{"expression": "SEARCH('{deltagate,feed,stack} stack=\"${AWS::StackName}\" MetricName=\"Deleted\"', 'Sum', 300)", "label": "${!PROP('Dim.feed')} Deleted"}]
          ]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {"title": "Records not sent", "region": "${AWS::Region}", "metrics": [
            [{"expression": "SEARCH('{deltagate,feed,stack} stack=\"${AWS::StackName}\" MetricName=\"Unchanged\"', 'Sum', 300)", "label": "${!PROP('Dim.feed')} Unchanged"}],
            [{"expression": "SEARCH('{deltagate,feed,stack} stack=\"${AWS::StackName}\" MetricName=\"Duplicate\"', 'Sum', 300)", "label": "${!PROP('Dim.feed')} Duplicate"}],
            [{"expression": "SEARCH('{deltagate,feed,stack} stack=\"${AWS::StackName}\" MetricName=\"Rejected\"', 'Sum', 300)", "label": "${!PROP('Dim.feed')} Rejected"}]
          ]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {"title": "Held runs, failed runs and withheld deletes", "region": "${AWS::Region}", "metrics": [
            [{"expression": "SEARCH('{deltagate,feed,stack} stack=\"${AWS::StackName}\" MetricName=\"Held\"', 'Sum', 300)", "label": "${!PROP('Dim.feed')} Held"}],
            [{"expression": "SEARCH('{deltagate,feed,stack} stack=\"${AWS::StackName}\" MetricName=\"Failed\"', 'Sum', 300)", "label": "${!PROP('Dim.feed')} Failed"}],
            [{"expression": "SEARCH('{deltagate,feed,stack} stack=\"${AWS::StackName}\" MetricName=\"WithheldDeletes\"', 'Sum', 300)", "label": "${!PROP('Dim.feed')} WithheldDeletes"}]
          ]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {"title": "Longest run (ms)", "region": "${AWS::Region}", "metrics": [
            [{"expression": "SEARCH('{deltagate,feed,stack} stack=\"${AWS::StackName}\" MetricName=\"Duration\"', 'Maximum', 300)", "label": "${!PROP('Dim.feed')}"}]
          ]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {"title": "Cost of requests (USD)", "region": "${AWS::Region}", "metrics": [
            [{"expression": "SEARCH('{deltagate,feed,stack} stack=\"${AWS::StackName}\" MetricName=\"Cost\"', 'Sum', 300)", "label": "${!PROP('Dim.feed')}"}]
          ]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {"title": "Files waiting", "region": "${AWS::Region}", "metrics": [
            [{"expression": "SEARCH('{deltagate,feed,stack} stack=\"${AWS::StackName}\" MetricName=\"WaitingFiles\"', 'Maximum', 300)", "label": "${!PROP('Dim.feed')}"}]
          ]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {"title": "Messages waiting", "region": "${AWS::Region}", "stat": "Maximum", "period": 300, "metrics": [
            ["AWS/SQS", "ApproximateNumberOfMessagesVisible", "QueueName", "${ChangeQueue.QueueName}", {"label": "changes"}],
            ["AWS/SQS", "ApproximateNumberOfMessagesVisible", "QueueName", "${DeadLetterQueue.QueueName}", {"label": "dead letters"}],
            ["AWS/SQS", "ApproximateNumberOfMessagesVisible", "QueueName", "${FailedEventQueue.QueueName}", {"label": "failed events"}]
          ]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {"title": "Oldest change (s)", "region": "${AWS::Region}", "stat": "Maximum", "period": 300, "metrics": [
            ["AWS/SQS", "ApproximateAgeOfOldestMessage", "QueueName", "${ChangeQueue.QueueName}"]
          ]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {"title": "Delivery", "region": "${AWS::Region}", "metrics": [
            [{"expression": "SEARCH('{deltagate,feed,stack} stack=\"${AWS::StackName}\" MetricName=\"Delivered\"', 'Sum', 300)", "label": "${!PROP('Dim.feed')} Delivered"}],
            [{"expression": "SEARCH('{deltagate,feed,stack} stack=\"${AWS::StackName}\" MetricName=\"Refused\"', 'Sum', 300)", "label": "${!PROP('Dim.feed')} Refused"}]
          ]}}
        ]}

Outputs:
  InboxBucket:
    Description: Upload exports to <feed>/ in this bucket.
    Value: !Ref InboxBucket
  DataBucket:
    Description: Feed files, reports, large messages and spooled rows.
    Value: !Ref DataBucket
  Table:
    Description: The ledger.
    Value: !Ref Table
  ChangeQueue:
    Description: The URL of the queue for feeds that name none.
    Value: !Ref ChangeQueue
  DeadLetterQueue:
    Description: The URL of the queue for changes that were not delivered.
    Value: !Ref DeadLetterQueue
  FailedEventQueue:
    Description: The URL of the queue for events that the file function could not handle.
    Value: !Ref FailedEventQueue
  ApiUrl:
    Description: The HTTP API, which takes requests signed for execute-api.
    Value: !Sub https://${HttpApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}
  FileFunction:
    Description: The name of the function that runs uploads.
    Value: !Ref FileFunction
  TaskFunction:
    Description: The ARN of the function for your own workflows.
    Value: !GetAtt TaskFunction.Arn
  StateMachine:
    Description: The ARN of the state machine for large and multi-part snapshots.
    Value: !Ref StateMachine
  AlarmTopic:
    Description: The ARN of the topic that alarms publish to.
    Value: !Ref AlarmTopic
  Dashboard:
    Description: The name of the CloudWatch dashboard.
    Value: !Ref Dashboard
  Logs:
    Description: The functions' log group.
    Value: !Ref Logs
