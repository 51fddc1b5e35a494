package io.wakeline.engine.definition;

/** What happens to a value that its destination column cannot hold. */
public enum OnLossy {
    ERROR,
    NULL,
    NEAREST
}
