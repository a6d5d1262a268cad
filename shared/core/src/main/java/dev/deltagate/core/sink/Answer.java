package dev.deltagate.core.sink;

import java.util.Collections;
import java.util.List;

/** What a sink says about one change, and why, unless it was accepted. */
public record Answer(Kind kind, String reason) {
    public static final Answer ACCEPTED = new Answer(Kind.ACCEPTED, "");

    /** Only an accepted change is stored as sent. The others stay owed, so the next run offers them again. */
    public enum Kind {
        /** Durably. */
        ACCEPTED,
        /** It will not be accepted as it is. The run lists it as rejected, and goes on. */
        REFUSED,
        /** The sink gave up for now, and may or may not have taken it. The run stores the rest of the batch, and stops. */
        NOT_YET
    }

    public static List<Answer> allAccepted(List<?> sent) {
        return Collections.nCopies(sent.size(), ACCEPTED);
    }

    public static Answer refused(String reason) {
        return new Answer(Kind.REFUSED, reason);
    }

    public static Answer notYet(String reason) {
        return new Answer(Kind.NOT_YET, reason);
    }
}
