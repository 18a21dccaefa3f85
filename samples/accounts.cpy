       01  ACCOUNT.
           05  ACCOUNT-ID   PIC 9(6).
           05  NAME         PIC X(12).
           05  BALANCE      PIC S9(7)V99 COMP-3.
