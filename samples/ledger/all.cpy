       COPY customer.
       COPY payment.
