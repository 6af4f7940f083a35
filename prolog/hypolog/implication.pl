:- module(hypolog_implication,
          [ has_implied_literal/3       % +Round, +Draft, +Cover
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2, nth0/3, select/3]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module(language).
:- use_module(masks).
:- use_module(memo).
:- use_module(near_misses).
:- use_module(objects).
:- use_module(refinement).
:- use_module(sample).
:- set_prolog_flag(optimise, true).

/** <module> Literals that the others make true

The _domain_ of a variable has the values that are in the columns of all its
literals. If a small table holds of every tuple from the domains that the other
literals leave, it says nothing, in this clause or any refinement: every player may
drop a disc in every column. A domain is a bit set of numbered values, or -1 if it
has too many.
*/

most_values(200).
most_facts(2000).

%!  has_implied_literal(+Round, +Draft, +Cover) is semidet.
%
%   The last literal of Draft, or one beside it, is implied. Each wanted clause that
%   extends Draft is then one of the language without that literal too.

has_implied_literal(Round, Draft, Cover) :-
    _{keep_redundant: false, language: Language, sample: Sample} :< Round,
    _{waits: false, arity: Arity, required: Required} :< Language,
    draft_body(Draft, Body),
    Body = [_, _|_],
    last_literal(Draft, lit(_, Last)),
    variable_mask(Last, Touched),
    select(lit(Name, Variables), Body, Others),
    atom(Name),
    variable_mask(Variables, Own),
    Own /\ Touched =\= 0,
    length(Variables, Width),
    small_table(Language, Sample, Name/Width),
    domains(Variables, Others, context(Language, Sample, Arity), Domains),
    language_test(Language, holds_throughout(Name, Domains), holds_throughout(Sample, Name, Domains)),
    Needed is Own /\ Required,
    findall(Variable, ( Needed =\= 0, bit(Needed, Variable), \+ is_safe(Round, Others, Cover, Variable) ), Unsafe),
    ( Unsafe == [] ; Unsafe = [Only], Width > 1, has_padding(Language, Sample, Only) ),
    !.

%   A literal with this variable alone holds of every example, and does as well.
has_padding(Language, Sample, Variable) :-
    shelf(Language, [], 0, Shelf),
    sample_examples(Sample, All),
    sample_memo(Sample, Memo),
    memo(Memo, padding(Shelf, Variable), Truth,
         ( shelf_template(Language, Shelf, [], _, lit(Name, [Variable]), _), atom(Name),
           holds_in(Sample, lit(Name, [Variable]), All) -> Truth = true ; Truth = false )),
    Truth == true.

%   Some other literal will have the variable, and will not go with this one.
is_safe(Round, Others, Cover, Variable) :-
    (   member(lit(_, Variables), Others),
        memberchk(Variable, Variables)
    ->  true
    ;   length([_, _|Others], Size),
        is_telling(Round, Cover, Size, Variable)
    ).

small_table(Language, Sample, Name/Arity) :-
    language_test(Language, small(Name, Arity),
                  ( sample_module(Sample, Module),
                    functor(Fact, Name, Arity),
                    predicate_property(Module:Fact, number_of_clauses(Count)),
                    most_facts(Most),
                    Count =< Most
                  )).

domains([], _, _, []).
domains([Variable|Variables], Others, Context, [Domain|Domains]) :-
    Context = context(_, Sample, Arity),
    (   Variable < Arity
    ->  sample_memo(Sample, Memo),
        memo(Memo, domain(Variable), Widest,
             values_domain(Value, ( column_tuples(Memo, [Variable], Cells), member([Value]-_, Cells) ), Widest))
    ;   Widest = -1
    ),
    narrowed(Others, Variable, Context, Widest, Domain),
    Domain > 0,
    domains(Variables, Others, Context, Domains).

narrowed([], _, _, Domain, Domain).
narrowed([lit(Name, Variables)|Literals], Variable, Context, Domain0, Domain) :-
    (   memberchk(Variable, Variables),
        atom(Name)
    ->  once(nth0(Position, Variables, Variable)),
        length(Variables, Arity),
        Context = context(Language, Sample, _),
        language_memo(Language, column(Name, Arity, Position), Column, column_domain(Sample, Name/Arity, Position, Column)),
        Domain1 is Domain0 /\ Column
    ;   Domain1 = Domain0
    ),
    narrowed(Literals, Variable, Context, Domain1, Domain).

column_domain(Sample, Name/Arity, Position, Domain) :-
    sample_module(Sample, Module),
    functor(Fact, Name, Arity),
    Index is Position + 1,
    arg(Index, Fact, Value),
    values_domain(Value, Module:Fact, Domain).

values_domain(Value, Goal, Domain) :-
    most_values(Most),
    trie_new(Seen),
    findall(Value, limit(Most, ( Goal, trie_insert(Seen, Value) )), Values),
    (   length(Values, Most)
    ->  Domain = -1
    ;   maplist(value_number, Values, Numbers),
        variable_mask(Numbers, Domain)
    ).

:- dynamic numbered/2.

value_number(Value, Number) :-
    (   numbered(Value, Known)
    ->  Number = Known
    ;   flag(hypolog_values, Number, Number + 1),
        assertz(numbered(Value, Number))
    ).

holds_throughout(Sample, Name, Domains) :-
    sample_module(Sample, Module),
    \+ ( maplist(domain_value, Domains, Values),
         Fact =.. [Name|Values],
         \+ call(Module:Fact)
       ).

domain_value(Domain, Value) :-
    bit(Domain, Number),
    numbered(Value, Number).
