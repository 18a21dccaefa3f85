       01  ORDER-RECORD.
           05  ORDER-ID     PIC 9(4).
           05  ITEMS        PIC 9.
           05  QUANTITY     PIC 9(3) OCCURS 0 TO 9 DEPENDING ON ITEMS.
           05  NOTE         PIC X(6).
