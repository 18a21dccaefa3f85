       01  STATEMENT-RECORD.
           05  KIND                        PIC X.
           05  ACCOUNT.
               10  NUM                     PIC 9(6).
               10  OWNER                   PIC X(6).
           05  PAYMENT REDEFINES ACCOUNT.
               10  AMOUNT                  PIC 9(5)V99.
           05  HEADER REDEFINES ACCOUNT.
               10  RUN-DATE                PIC 9(8).
           05  TRAILER REDEFINES ACCOUNT.
               10  PAYMENTS                PIC 9(5).
