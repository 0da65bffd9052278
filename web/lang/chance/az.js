export default { 'chance.title': 'Udmaq şansı' };
