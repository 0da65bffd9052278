export default { 'chance.title': 'Chance of winning' };
