// Matches a rule's source, in both orders of each commutative op, and keeps the rule inside what was proved.
namespace {
class Match {
public:
  Match(const Rule &rule, Operation *root) : rule(rule), root(root), values(rule.nodes.size()) {}

  // Calls `use` on each covered match until it returns true.
  bool find(llvm::function_ref<bool()> use) {
    if (!isOp(rule.rootOp(), root))
      return false;
    for (unsigned i = 0; i < rule.targets.size(); i++)
      if (rule.targets[i] == Unused && (rule.rootOp().traits & Packed || !root->getResult(i).use_empty()))
        return false;
    this->use = use;
    values[rule.root] = root->getResult(0);
    return matchOp(rule.root);
  }

  Operation *opAt(unsigned index) const { return values[index].getDefiningOp(); }

  // A result that the source does not name still has its op.
  Type typeAt(unsigned index) const {
    const Node &node = rule.nodes[index];
    unsigned op = node.kind == Node::Result ? node.operands[0] : index;
    return rule.nodes[op].op ? resultTypes(*rule.nodes[op].op, opAt(op))[node.result] : values[index].getType();
  }

  const Rule &rule;
  Operation *root;
  SmallVector<Value> values; // for each node; an op with several results has the first
  SmallVector<Properties> properties;
  SmallVector<Type> types;
  Constants wide, narrow; // with an `index` of 64 bits, and of 32

private:
  // The orders of many commutative ops multiply.
  static constexpr unsigned MaxSteps = 100000;
  unsigned steps = 0;
  llvm::function_ref<bool()> use;

  bool isMade(Value value, OpTrait trait, Properties &read) const {
    for (const OpInfo *maker : rule.makers)
      if (maker->traits & trait && isOp(*maker, value.getDefiningOp()))
        return readOp(*maker, value.getDefiningOp(), read);
    return false;
  }

  bool isSame(Value a, Value b) const {
    Properties first, second;
    return a == b || (a.getType() == b.getType() && isMade(a, MakesConstant, first) &&
                      isMade(b, MakesConstant, second) && first.value && first.value == second.value);
  }

  bool fits(const Node &node, Value value) const {
    Properties read;
    APInt bits;
    Operation *op = value.getDefiningOp();
    if (op == root) // in a graph region or an unreachable block, an op may use its own result
      return false;
    switch (node.kind) {
    case Node::Constant: return isMade(value, MakesConstant, read) && readBits(read.value, value.getType(), bits);
    case Node::Nonconstant: return !isMade(value, MakesConstant, read);
    case Node::Poison: return isMade(value, MakesPoison, read);
    case Node::Op: return isOp(*node.op, op) && !(node.op->traits & Packed);
    case Node::Result: return op && cast<OpResult>(value).getResultNumber() == node.result;
    default: return true;
    }
  }

  // Binds a node's operands, and goes on with the nodes before it. Unbinds them if that fails.
  bool bind(unsigned index, ArrayRef<Value> given) {
    ArrayRef<unsigned> operands = rule.nodes[index].operands;
    SmallVector<unsigned, 4> fresh;
    bool fit = true;
    for (unsigned i = 0; fit && i < operands.size(); i++) {
      Value &bound = values[operands[i]];
      fit = bound ? isSame(bound, given[i]) : fits(rule.nodes[operands[i]], given[i]);
      if (!bound) {
        bound = given[i];
        fresh.push_back(operands[i]);
      }
    }
    if (fit && matchBelow(index))
      return true;
    for (unsigned node : fresh)
      values[node] = {};
    return false;
  }

  static bool commutes(const OpInfo &info, Operation *op) {
    if (info.commutes == NoWidth || info.commutes == EveryWidth)
      return info.commutes == EveryWidth;
    auto covered = [&](const Slot &slot, Type type) {
      return takes(slot, type) && (slot.width || covers(info.commutes, widthOf(scalarOf(type))));
    };
    SmallVector<Type> results = resultTypes(info, op);
    return covered(*info.operands.begin(), op->getOperand(0).getType()) &&
           std::equal(info.results.begin(), info.results.end(), results.begin(), results.end(), covered);
  }

  bool matchOp(unsigned index) {
    if (++steps > MaxSteps)
      return false;
    SmallVector<Value, 4> operands(opAt(index)->getOperands());
    return bind(index, operands) || (operands.size() == 2 && operands[0] != operands[1] &&
                                     commutes(*rule.nodes[index].op, opAt(index)) &&
                                     bind(index, {operands[1], operands[0]}));
  }

  // Nodes are visited from the last to the first, so each has been bound by a user when its turn comes.
  bool matchBelow(unsigned limit) {
    for (unsigned index = limit; index-- > 0;) {
      if (rule.nodes[index].kind == Node::Op)
        return matchOp(index);
      if (rule.nodes[index].kind == Node::Result && values[index])
        return bind(index, {opAt(index)->getResult(0)});
    }
    return readOps() && bindTypes() && holds(wide, 64) && holds(narrow, 32) && picksArePrivate() && use();
  }

  bool readOps() {
    properties.assign(rule.nodes.size(), {});
    for (unsigned i = 0; i < rule.nodes.size(); i++) {
      const Node &node = rule.nodes[i];
      Properties &read = properties[i];
      if (node.kind == Node::Constant)
        isMade(values[i], MakesConstant, read);
      if (node.kind == Node::Op && (!readOp(*node.op, opAt(i), read) || read.predicate != node.predicate ||
                                    (read.flags & node.flags) != node.flags))
        return false;
    }
    return true;
  }

  bool bindTypes() {
    types.assign(rule.types.size(), {});
    for (unsigned i = 0; i < rule.nodes.size(); i++) {
      if (!rule.nodes[i].isMatched())
        continue;
      Type scalar = scalarOf(typeAt(i)), &bound = types[rule.nodes[i].type];
      if (bound && bound != scalar)
        return false;
      bound = scalar;
    }
    for (unsigned i = 0; i < types.size(); i++) {
      const RuleType &wanted = rule.types[i];
      if (!types[i]) // a type that the source does not settle is a fixed one, or `index`
        types[i] = makeScalar(root->getContext(), wanted.elements, wanted.width);
      if (!(elementOf(types[i]) & wanted.elements) ||
          (wanted.width ? widthOf(types[i]) != wanted.width : !covers(rule.scope, widthOf(types[i]))))
        return false;
    }
    return true;
  }

  bool holds(Constants &constants, unsigned indexWidth) const {
    constants = {indexWidth, types, SmallVector<Constants::Entry>(rule.nodes.size())};
    for (unsigned i = 0; i < types.size(); i++)
      for (unsigned j = 0; j < i; j++)
        if (rule.types[i].variable >= 0 && rule.types[i].variable == rule.types[j].variable &&
            constants.width(i) != constants.width(j))
          return false;
    APInt bits;
    for (unsigned i = 0; i < rule.nodes.size(); i++)
      if (rule.nodes[i].kind == Node::Constant && readBits(properties[i].value, values[i].getType(), bits))
        constants.set(i, bits.zextOrTrunc(constants.width(rule.nodes[i].type)));
    return !rule.condition || rule.condition(constants);
  }

  unsigned usesInRule(unsigned index) const {
    unsigned uses = 0;
    for (const Node &user : rule.nodes)
      for (unsigned operand : user.operands)
        uses += user.kind == Node::Op &&
                (rule.nodes[operand].kind == Node::Result ? rule.nodes[operand].operands[0] : operand) == index;
    return uses;
  }

  // A proof may pick an op's choice, such as the value of a freeze, only if no op outside the match can see it.
  // Each lane is picked for itself, which one scalar that stands for all lanes cannot be. One use in a loop
  // is many when it runs.
  bool picksArePrivate() const {
    SmallVector<bool> carries(rule.nodes.size());
    for (unsigned i = 0; i < rule.root; i++) {
      const Node &node = rule.nodes[i];
      carries[i] = node.picked && (!*node.picked || node.picked[properties[i].flags] == '1');
      for (unsigned operand : node.operands)
        carries[i] |= carries[operand];
      if (carries[i] && node.kind == Node::Op &&
          (std::distance(opAt(i)->use_begin(), opAt(i)->use_end()) != usesInRule(i) ||
           shapeOf(typeAt(i)) != shapeOf(typeAt(rule.root)) || opAt(i)->getBlock() != opAt(rule.root)->getBlock()))
        return false;
    }
    return true;
  }
};
} // namespace
