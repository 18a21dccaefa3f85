       01  PAYMENT.
           05  KIND     PIC X.
           05  AMOUNT   PIC 9(5)V99.
           05  FILLER   PIC X(5).
