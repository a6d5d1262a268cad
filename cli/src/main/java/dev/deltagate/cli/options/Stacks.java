package dev.deltagate.cli.options;

import dev.deltagate.aws.Stack;
import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.core.base.DeltagateException;
import java.util.HashMap;
import java.util.Map;
import software.amazon.awssdk.services.cloudformation.CloudFormationClient;
import software.amazon.awssdk.services.cloudformation.model.CloudFormationException;

/** Finds a deployment's resources in its CloudFormation outputs. */
public final class Stacks {
    private Stacks() {}

    public static Stack find(AwsClients aws, String name) {
        try (CloudFormationClient client = aws.build(CloudFormationClient.builder(), "CLOUDFORMATION")) {
            return Stack.fromOutputs(aws.call("stack " + name, () -> outputs(client, name)));
        }
    }

    private static Map<String, String> outputs(CloudFormationClient client, String name) {
        // Without a name the service would list every stack.
        if (name.isBlank()) {
            throw DeltagateException.setup("--stack needs a stack's name");
        }
        try {
            var outputs = new HashMap<String, String>();
            for (var stack :
                    client.describeStacks(request -> request.stackName(name)).stacks()) {
                stack.outputs().forEach(output -> outputs.put(output.outputKey(), output.outputValue()));
            }
            return outputs;
        } catch (CloudFormationException e) {
            if (e.awsErrorDetails() != null
                    && "ValidationError".equals(e.awsErrorDetails().errorCode())) {
                throw DeltagateException.setup(
                        "stack " + name + " does not exist; check its name, the region (AWS_REGION) and the account");
            }
            throw e;
        }
    }
}
