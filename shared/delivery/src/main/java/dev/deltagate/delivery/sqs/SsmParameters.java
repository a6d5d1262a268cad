package dev.deltagate.delivery.sqs;

import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.delivery.target.http.Secrets;
import java.util.Map;
import software.amazon.awssdk.services.ssm.SsmClient;
import software.amazon.awssdk.services.ssm.model.ParameterNotFoundException;

/** Reads secrets from the Parameter Store. */
public record SsmParameters(AwsClients aws) {
    /** A stack's secrets: those in variables, and else its own parameters. */
    public Secrets secretsOf(String stack, Map<String, String> variables) {
        return Secrets.inVariables(variables, name -> read("/" + stack + "/secrets/" + name));
    }

    public String read(String name) {
        return aws.call("parameter " + name, () -> {
            try (SsmClient ssm = aws.build(SsmClient.builder(), "SSM")) {
                return ssm.getParameter(get -> get.name(name).withDecryption(true))
                        .parameter()
                        .value();
            } catch (ParameterNotFoundException e) {
                throw DeltagateException.setup(
                        "parameter " + name + " does not exist; check its name, the region and the account");
            }
        });
    }
}
