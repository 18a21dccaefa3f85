       01  LEDGER-RECORD.
           05  KIND                        PIC X.
           05  CUSTOMER                    PIC X(12).
           05  PAYMENT REDEFINES CUSTOMER.
               10  AMOUNT                  PIC 9(5)V99.
               10  FILLER                  PIC X(5).
