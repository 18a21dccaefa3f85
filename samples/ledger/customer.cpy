       01  CUSTOMER.
           05  KIND     PIC X.
           05  NAME     PIC X(12).
