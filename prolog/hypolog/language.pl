:- module(hypolog_language,
          [ new_language/4,             % +Head, +Relations, +Options, -Language
            related_language/5,         % +Model, +Extra, +Changes, +Head, -Language
            shelf/4,                    % +Language, +ScopeTypes, +Room, -Shelf
            shelf_template/6,           % +Language, +Shelf, +Scope, ?Index, -Literal, -Template
            within_limits/2,            % +Language, +Types
            relation_key/4,             % +Kind, +Name, +New, -Key
            key_name/2,                 % +Key, -Name
            variable_mask/2,            % +Variables, -Mask
            compatible_types/2,         % +Type1, +Type2
            language_memo/4,            % +Language, +Key, -Value, :Goal
            language_test/3             % +Language, +Key, :Goal
          ]).
:- use_module(library(lists), [append/3, member/2, nth0/3, nth1/3]).
:- autoload(library(option), [merge_options/3]).
:- use_module(memo).
:- set_prolog_flag(optimise, true).

/** <module> The literals that a clause may hold

A literal is lit(Key, Arguments). Each argument is a variable of the head
(0, 1, ...), a variable of the body, or a new variable (-1, -2, ... in order of
occurrence). For a _table_ (a relation that answers alike however it is called)
Key is its name. A _computed_ relation may not, so each way to call it is a
relation of its own, with Key = moded(Name, NewPositions). For a relation of
derived.pl, Key = derived(Name, NewPositions, Cost).

The literals over body variables of the same types differ only in those
variables, so they are listed once, on a _shelf_. With each comes

    template(NewTypes, Heads, Inputs, Linked)

the types of its new variables, the bit sets of the head variables that it holds
and that it takes as input, and whether it has any old variable.
*/

:- meta_predicate
    language_memo(+, +, -, 0),
    language_test(+, +, 0).

%!  new_language(+Head, +Relations, +Options, -Language) is det.
%
%   Head is relation(Name, Types, Modes) and each of Relations is
%   relation(Name, Types, Modes, Kind). The type `any` matches every type, and
%   exactly(Type) only Type. Modes is a list of `in` and `out`, or `any`. Kind is
%   `table`, `computed` or derived(Calling, Cost), where Calling is one of those,
%   or `test` if all arguments are inputs. Cost takes the place of that of an atom.
%   Options:
%
%     - max_variables(6), max_body(10)
%     - repeated_variables(true): a variable may stand twice in a literal
%     - required([]): head variables that the body must hold, or `all`
%     - type_limits([]): Type-Count pairs, the most variables of that type
%     - banned([]): Name-Variables pairs, with the variables that are not in
%       the head numbered in order of occurrence
%     - symmetric([]): swap(Name/Arity, First, Second) for a table that holds with the
%       arguments at these positions swapped; of the two, a new variable comes second
%     - unlinked(true): where inputs are needed, a literal may have new variables alone
%     - head_constants([]): for some variables of the head, a list of which a
%       clause has one member: a literal that makes it a constant, or `free`

new_language(relation(Name, Types, Modes), Relations, Options, Language) :-
    length(Types, Arity),
    findall(I, ( nth0(I, Types, _), \+ mode_at(Modes, I, out) ), Inputs),
    variable_mask(Inputs, InputMask),
    dict_create(Given, language, Options),
    put_dict(Given, language{max_variables: 6, max_body: 10, repeated_variables: true,
                             required: [], type_limits: [], banned: [], head_constants: [], unlinked: true,
                             symmetric: []}, Settings),
    get_dict(required, Settings, Required),
    ( Required == all -> Wanted = -1 ; variable_mask(Required, Wanted) ),
    RequiredMask is Wanted /\ ((1 << Arity) - 1),
    findall(N, ( member(relation(_, Ts, _, _), Relations), length(Ts, N) ), Arities),
    sort(0, @>=, [0|Arities], [Widest|_]),
    (   member(Relation, Relations),
        needs_inputs(Relation)
    ->  Directed = true
    ;   Directed = false
    ),
    (   member(relation(_, [_, _|_], _, derived(test, _)), Relations)
    ->  Waits = true
    ;   Waits = Directed
    ),
    new_memo(Memo),
    put_dict(language{head: relation(Name, Types, Modes), options: Options,
                      name: Name, arity: Arity, head_types: Types, head_inputs: InputMask,
                      required: RequiredMask, relations: Relations, widest: Widest,
                      directed: Directed, waits: Waits, memo: Memo}, Settings, Language).

%!  related_language(+Model, +Extra, +Changes, +Head, -Language) is det.
%
%   Language is for Head, with the relations of Model after Extra, and its options
%   but for Changes.

related_language(Model, Extra, Changes, Head, Language) :-
    get_dict(relations, Model, Relations),
    append(Extra, Relations, All),
    get_dict(options, Model, Options0),
    merge_options(Changes, Options0, Options),
    new_language(Head, All, Options, Language).

mode_at(Modes, Position, Mode) :-
    Modes \== any,
    nth0(Position, Modes, Mode).

needs_inputs(relation(_, Types, Modes, Kind)) :-
    Types \== [],
    Kind \= derived(test, _),
    ( memberchk(Kind, [computed, derived(computed, _)]) ; mode_at(Modes, _, in) ).

%!  language_memo(+Language, +Key, -Value, :Goal) is det.
%
%   As memo/4, for what depends on Language alone.

language_memo(Language, Key, Value, Goal) :-
    get_dict(memo, Language, Memo),
    memo(Memo, Key, Value, Goal).

%!  language_test(+Language, +Key, :Goal) is semidet.
%
%   Goal succeeds. It is called once for each Key.

language_test(Language, Key, Goal) :-
    language_memo(Language, Key, Truth, ( Goal -> Truth = true ; Truth = false )),
    Truth == true.

%!  compatible_types(+Type1, +Type2) is semidet.

compatible_types(Type1, Type2) :-
    (   Type1 = exactly(Type)
    ->  Type == Type2
    ;   ( Type1 == Type2 -> true ; Type1 == any -> true ; Type2 == any )
    ).

%!  shelf(+Language, +ScopeTypes, +Room, -Shelf) is semidet.
%
%   Shelf, an integer, names the literals that hold every variable of a scope
%   with these types, no other old body variable, and at most Room new ones.
%   Fails if there are none.

shelf(Language, ScopeTypes, Room, Shelf) :-
    language_memo(Language, shelf(ScopeTypes, Room), Shelf, stock(Language, ScopeTypes, Room, Shelf)),
    Shelf \== empty.

stock(Language, ScopeTypes, Room, Shelf) :-
    % Two declarations of a relation may give one literal.
    trie_new(Seen),
    findall(Entry, ( entry(Language, ScopeTypes, Room, Entry), trie_insert(Seen, Entry) ), Entries),
    (   Entries == []
    ->  Shelf = empty
    ;   get_dict(memo, Language, Memo),
        flag(hypolog_shelves, Shelf, Shelf + 1),  % languages may share a sample
        forall(nth1(Index, Entries, Entry), remember(Memo, entry(Shelf, Index), Entry)),
        length(Entries, Count),
        remember(Memo, entries(Shelf), Count)
    ).

%!  shelf_template(+Language, +Shelf, +Scope, ?Index, -Literal, -Template) is nondet.
%
%   Literal is entry Index (from 1) of Shelf, with the members of the list Scope
%   in the places of the scope's variables.

shelf_template(Language, Shelf, Scope, Index, Literal, Template) :-
    get_dict(memo, Language, Memo),
    (   var(Index)
    ->  recall(Memo, entries(Shelf), Count),
        between(1, Count, Index)
    ;   true
    ),
    recall(Memo, entry(Shelf, Index), entry(Scope, Literal, Template)).

entry(Language, ScopeTypes, Room, entry(Scope, lit(Key, Arguments), Template)) :-
    get_dict(relations, Language, Relations),
    member(relation(Name, Types, Modes, Kind), Relations),
    places(Types, Language, ScopeTypes, Room, [], Places),
    forall(nth0(I, ScopeTypes, _), memberchk(scope(I), Places)),
    \+ ( nth0(I, Places, new(_, _)), mode_at(Modes, I, in) ),
    \+ banned(Language, Name, Places),
    \+ is_mirrored(Language, Name, Places),
    template(Language, Places, Modes, Template),
    findall(Position, nth0(Position, Places, new(_, _)), New),
    relation_key(Kind, Name, New, Key),
    length(ScopeTypes, Width),
    length(Scope, Width),
    place_arguments(Places, Scope, Arguments).

%   A place is head(I), scope(I) or new(I, Type), with I counted from 0.
places([], _, ScopeTypes, _, Taken, []) :-
    enough_places([], ScopeTypes, Taken).
places([Type|Types], Language, ScopeTypes, Room, Taken, [Place|Places]) :-
    enough_places([Type|Types], ScopeTypes, Taken),
    (   old_place(Language, ScopeTypes, Taken, Place, PlaceType),
        compatible_types(Type, PlaceType),
        (   memberchk(Place, Taken)
        ->  get_dict(repeated_variables, Language, true),
            Taken1 = Taken
        ;   Taken1 = [Place|Taken]
        )
    ;   ( memberchk(new(Last, _), Taken) -> Next is Last + 1 ; Next = 0 ),
        Next < Room,
        Place = new(Next, Type),
        Taken1 = [Place|Taken]
    ),
    places(Types, Language, ScopeTypes, Room, Taken1, Places).

enough_places(Types, ScopeTypes, Taken) :-
    findall(I, ( nth0(I, ScopeTypes, _), \+ memberchk(scope(I), Taken) ), Unplaced),
    length(Unplaced, Needed),
    length(Types, Left),
    Needed =< Left.

old_place(Language, _, _, head(I), Type) :-
    get_dict(head_types, Language, Types),
    nth0(I, Types, Type).
old_place(_, ScopeTypes, _, scope(I), Type) :-
    nth0(I, ScopeTypes, Type).
old_place(_, _, Taken, new(I, Type), Type) :-
    member(new(I, Type), Taken).

is_mirrored(Language, Name, Places) :-
    get_dict(symmetric, Language, Swaps),
    length(Places, Arity),
    memberchk(swap(Name/Arity, First, Second), Swaps),
    nth0(First, Places, new(_, _)),
    \+ nth0(Second, Places, new(_, _)).

banned(Language, Name, Places) :-
    get_dict(banned, Language, Banned),
    memberchk(Name-_, Banned),
    get_dict(arity, Language, Arity),
    numbered_places(Places, Arity, [], Variables),
    memberchk(Name-Variables, Banned).

numbered_places([], _, _, []).
numbered_places([Place|Places], Arity, Seen0, [Variable|Variables]) :-
    (   Place = head(Variable)
    ->  Seen = Seen0
    ;   ( memberchk(Place, Seen0) -> Seen = Seen0 ; append(Seen0, [Place], Seen) ),
        once(nth0(I, Seen, Place)),
        Variable is Arity + I
    ),
    numbered_places(Places, Arity, Seen, Variables).

%   A literal of new variables alone is of use only where it must come before
%   the literal that links it to the rest, as zero(Z) before geq(X, Z).
template(Language, Places, Modes, template(NewTypes, Heads, Inputs, Linked)) :-
    findall(I-Type, member(new(I, Type), Places), New0),
    sort(New0, New),
    findall(Type, member(_-Type, New), NewTypes),
    get_dict(head_types, Language, HeadTypes),
    append(NewTypes, HeadTypes, Types),
    within_limits(Language, Types),
    findall(I, member(head(I), Places), HeadList),
    variable_mask(HeadList, Heads),
    findall(I, ( nth0(Position, Places, head(I)), mode_at(Modes, Position, in) ), InputList),
    variable_mask(InputList, Inputs),
    (   ( Places == [] ; memberchk(head(_), Places) ; memberchk(scope(_), Places) )
    ->  Linked = true
    ;   _{directed: true, unlinked: true} :< Language,
        Linked = false
    ).

place_arguments([], _, []).
place_arguments([Place|Places], Scope, [Argument|Arguments]) :-
    place_argument(Place, Scope, Argument),
    place_arguments(Places, Scope, Arguments).

place_argument(head(I), _, I).
place_argument(scope(I), Scope, Variable) :-
    nth0(I, Scope, Variable).
place_argument(new(I, _), _, Argument) :-
    Argument is -I - 1.

%!  within_limits(+Language, +Types) is semidet.
%
%   A clause may have variables of just these Types.

within_limits(Language, Types) :-
    length(Types, Count),
    get_dict(max_variables, Language, Most),
    Count =< Most,
    get_dict(type_limits, Language, Limits),
    \+ ( member(Type-Limit, Limits), more_than(Types, Type, Limit) ).

more_than([First|Types], Type, Limit) :-
    (   First \== Type
    ->  more_than(Types, Type, Limit)
    ;   Limit =:= 0
    ->  true
    ;   Left is Limit - 1,
        more_than(Types, Type, Left)
    ).

%!  relation_key(+Kind, +Name, +New, -Key) is det.
%
%   Key is that of a literal with new variables at the positions New, from 0.

relation_key(table, Name, _, Name).
relation_key(computed, Name, New, moded(Name, NewPositions)) :-
    variable_mask(New, NewPositions).
relation_key(derived(Calling, Cost), Name, New, derived(Name, NewPositions, Cost)) :-
    ( Calling == computed -> variable_mask(New, NewPositions) ; NewPositions = 0 ).

%!  key_name(+Key, -Name) is det.
%
%   Name is that of the relation of a literal with Key.

key_name(Key, Name) :-
    (   compound(Key)
    ->  arg(1, Key, Name)
    ;   Name = Key
    ).

%!  variable_mask(+Variables, -Mask) is det.
%
%   Mask is the bit set of Variables, the new ones aside.

variable_mask(Variables, Mask) :-
    variable_mask(Variables, 0, Mask).

variable_mask([], Mask, Mask).
variable_mask([Variable|Variables], Mask0, Mask) :-
    (   Variable < 0
    ->  Mask1 = Mask0
    ;   Mask1 is Mask0 \/ 1 << Variable
    ),
    variable_mask(Variables, Mask1, Mask).
