:- module(hypolog_collapse_search,
          [ new_node/2,                 % +Index, -Node
            restrict/2,                 % +Node, +Bitset
            add_arc/3,                  % +From, +To, +Supports
            node_neighbours/2,          % +Node, -Nodes
            node_index/2,               % +Node, -Index
            node_weight/2,              % +Node, -Weight
            node_value/2,               % +Node, -Value
            node_domain/2,              % +Node, -Bitset
            search_network/4            % +Nodes, +Failures, +Steps, -Outcome
          ]).
:- set_prolog_flag(optimise, true).
:- use_module(collapse_sets).
:- use_module(collapse_tables).

/** <module> Search in a network of binary constraints

Forward checking, with the smallest domain for its weight first. A node is

    node(Value, domain(Set, Size, Culprits), Weight, Arcs, Bit, Index)

Set is a bitset or an ordered list of value numbers; -1 is every value. Culprits is the bitset of
the nodes whose values have narrowed it. Weight counts its arcs and failures.

A failure leaves its culprits in the state, and the search jumps back to the
latest of them, so independent parts never multiply each other's work. A failure
with one or two culprits is remembered, so a tree of literals takes polynomial
time. The state is `state(Culprits, StepsLeft, Failures, Nodes)`.
*/

%!  new_node(+Index, -Node) is det.

new_node(Index, node(_, domain(-1, 1_000_000_000, 0), 1, [], Bit, Index)) :-
    Bit is 1 << Index.

%!  restrict(+Node, +Bitset) is semidet.
%
%   Before the search, keep only the values in Bitset. Fails if none is left.

restrict(Node, Bitset) :-
    Node = node(_, domain(Set0, _, _), _, _, _, _),
    Set is Set0 /\ Bitset,
    (   Set =:= Set0
    ->  true
    ;   Set =\= 0,
        Size is popcount(Set),
        setarg(2, Node, domain(Set, Size, 0))
    ).

%!  add_arc(+From, +To, +Supports) is det.
%
%   Supports is `supports(Index, Kind, Table, FromColumn, ToColumn, Numbering)`.
%   The search calls index_supports/6 when it first needs Index.

add_arc(From, To, Supports) :-
    From = node(_, _, Weight0, Arcs, _, _),
    Weight is Weight0 + 1,
    setarg(3, From, Weight),
    setarg(4, From, [To-Supports|Arcs]).

%!  node_neighbours(+Node, -Nodes:list) is det.

node_neighbours(node(_, _, _, Arcs, _, _), Nodes) :-
    arc_ends(Arcs, Nodes).

arc_ends([], []).
arc_ends([Node-_|Arcs], [Node|Nodes]) :-
    arc_ends(Arcs, Nodes).

%!  node_index(+Node, -Index) is det.

node_index(node(_, _, _, _, _, Index), Index).

%!  node_weight(+Node, -Weight) is det.

node_weight(node(_, _, Weight, _, _, _), Weight).

%!  node_value(+Node, -Value) is det.

node_value(node(Value, _, _, _, _, _), Value).

%!  node_domain(+Node, -Bitset) is det.
%
%   Bitset has the values left to a node that has been restricted.

node_domain(node(_, domain(Bitset, _, _), _, _, _, _), Bitset).

%!  search_network(+Nodes, +Failures, +Steps, -Outcome) is semidet.
%
%   Give each node a value, with Outcome `solved`, or give up after Steps with
%   Outcome `stopped`. The weights and the trie Failures outlast a stop, so
%   the next search starts at the hard part.

search_network(Nodes, Failures, Steps, Outcome) :-
    Array =.. [nodes|Nodes],
    starting_order(Nodes, Order),
    catch(( search([], Order, state(0, Steps, Failures, Array)),
            Outcome = solved
          ),
          out_of_steps,
          Outcome = stopped),
    !.

starting_order(Nodes, Order) :-
    scored(Nodes, Scored),
    keysort(Scored, Order).

scored([], []).
scored([Node|Nodes], [Score-Node|Scored]) :-
    Node = node(_, domain(_, Size, _), Weight, _, _, _),
    Score is float(Size) / Weight,
    scored(Nodes, Scored).

%   The frontier holds the free nodes that have been narrowed. When it is empty, a new part starts.
search([], Order, State) :-
    (   first_free(Order, Node, Rest)
    ->  starting_values(Node, Values),
        branch(Values, 0, Node, [], Rest, State)
    ;   true
    ).
search([First|Others], Order, State) :-
    First = node(_, domain(_, Size, _), Weight, _, _, _),
    best(Others, First, Size, Weight, Node, Frontier),
    Node = node(_, domain(Set, _, Culprits), _, _, _, _),
    branch(Set, Culprits, Node, Frontier, Order, State).

starting_values(Node, Values) :-
    (   Node = node(_, domain(-1, _, _), _, [_-supports(_, _, Table, From, _, Numbering)|_], _, _)
    ->  column(Table, From, Numbering, Column),
        sort(Column, Values)
    ;   node_domain(Node, Bitset),
        bitset_numbers(Bitset, Values)
    ).

first_free([_-First|Order], Node, Rest) :-
    First = node(Value, _, _, _, _, _),
    (   var(Value)
    ->  Node = First,
        Rest = Order
    ;   first_free(Order, Node, Rest)
    ).

best([], Best, _, _, Best, []).
best([Node|Nodes], Best0, Size0, Weight0, Best, Rest) :-
    Node = node(_, domain(_, Size, _), Weight, _, _, _),
    (   Size0 == 1
    ->  Best = Best0,
        Rest = [Node|Nodes]
    ;   (Size - 1) * Weight0 < (Size0 - 1) * Weight
    ->  Rest = [Best0|More],
        best(Nodes, Node, Size, Weight, Best, More)
    ;   Rest = [Node|More],
        best(Nodes, Best0, Size0, Weight0, Best, More)
    ).

branch(Set, Culprits, Node, Frontier, Order, State) :-
    (   (   integer(Set)
        ->  Set =\= 0,
            Value is lsb(Set),
            Others is Set /\ (Set - 1)
        ;   Set = [Value|Others]
        )
    ->  (   assign(Node, Value, Frontier, Order, State)
        ->  true
        ;   State = state(Conflict, _, _, _),
            Node = node(_, _, _, _, Bit, _),
            Conflict /\ Bit =\= 0,
            More is Culprits \/ (Conflict xor Bit),
            branch(Others, More, Node, Frontier, Order, State)
        )
    ;   nb_setarg(1, State, Culprits),
        fail
    ).

assign(Node, Value, Frontier0, Order, State) :-
    Node = node(Value, _, _, Arcs, Bit, Index),
    forward(Arcs, Value, Bit, Frontier0, Frontier, State),
    State = state(_, Steps, Failures, Nodes),
    (   Steps =:= 0
    ->  throw(out_of_steps)
    ;   Left is Steps - 1,
        nb_setarg(2, State, Left)
    ),
    Key is Value << 24 \/ Index,
    (   trie_lookup(Failures, Key, Partner),
        has_failed(Partner, Key, Failures, Nodes, Others)
    ->  Conflict is Bit \/ Others,
        nb_setarg(1, State, Conflict),
        fail
    ;   search(Frontier, Order, State)
    ->  true
    ;   State = state(Conflict, _, _, _),
        popcount(Conflict) =< 2,
        Conflict /\ Bit =\= 0,
        Others is Conflict xor Bit,
        remember(Others, Key, Failures, Nodes),
        fail
    ).

%   The value fails whatever else holds (partner 0), or beside certain values of one other node.
has_failed(0, _, _, _, 0) :-
    !.
has_failed(Partner, Key, Failures, Nodes, Bit) :-
    arg(Partner, Nodes, node(Value, _, _, _, Bit, _)),
    nonvar(Value),
    trie_lookup(Failures, beside(Key, Partner, Value), _).

remember(0, Key, Failures, _) :-
    !,
    trie_update(Failures, Key, 0).
remember(Bit, Key, Failures, Nodes) :-
    Partner is lsb(Bit),
    arg(Partner, Nodes, node(Value, _, _, _, _, _)),
    trie_update(Failures, Key, Partner),
    trie_update(Failures, beside(Key, Partner, Value), 0).

forward([], _, _, Frontier, Frontier, _).
forward([Node-Supports|Arcs], Value, Bit, Frontier0, Frontier, State) :-
    Node = node(Given, domain(Set0, Size0, Culprits0), Weight, _, _, _),
    (   nonvar(Given)
    ->  Frontier1 = Frontier0
    ;   Supports = supports(Index, Kind, _, _, _, _),
        (   var(Index)
        ->  build_index(Supports)
        ;   true
        ),
        arg(1, Supports, Built),
        (   Kind == sparse
        ->  get_dict(Value, Built, Numbers),
            common_numbers(Numbers, Set0, Set, Size)
        ;   arg(Value, Built, Bitset),
            nonvar(Bitset)
        ->  Set is Set0 /\ Bitset,
            Size is popcount(Set)
        ;   Size = 0
        ),
        (   Size == Size0
        ->  Frontier1 = Frontier0
        ;   Culprits is Culprits0 \/ Bit,
            (   Size == 0
            ->  nb_setarg(1, State, Culprits),
                Heavier is Weight + 1,
                nb_setarg(3, Node, Heavier),
                fail
            ;   setarg(2, Node, domain(Set, Size, Culprits)),
                (   Culprits0 == 0
                ->  Frontier1 = [Node|Frontier0]
                ;   Frontier1 = Frontier0
                )
            )
        )
    ),
    forward(Arcs, Value, Bit, Frontier1, Frontier, State).

build_index(Supports) :-
    Supports = supports(_, Kind, Table, From, To, Numbering),
    index_supports(Kind, Table, From, To, Numbering, Index),
    nb_setarg(1, Supports, Index).
