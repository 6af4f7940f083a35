approved(Row, yes) :- income(Row, Income), Income >= 45000, job(Row, salaried).
approved(Row, yes) :- guarantor(Row, yes).
% Otherwise: no.
