import { passesOver, quotes, ranks } from '../reading.js';

quotes(
  'region',
  'privacy',
  `Our servers are located in the United States.
  Your information may be transferred to and maintained on computers located outside of your state, province, country or other governmental jurisdiction.
  All customer data is stored in Frankfurt.
  We process personal data only within the EU/EEA.
  The Site is hosted in the U.S. and is subject to U.S. law.
  By using the app, you consent to the transfer of your information to Canada.
  Information may be processed in any country in which we or our affiliates maintain facilities.
  We comply with the U.S.-EU Safe Harbor Framework.
  Acme is headquartered in Singapore.
  We use data centres in Ireland and the Netherlands.
  Your data never leaves Switzerland.
  If you are visiting from the European Union, please note that your information will be sent to the US.
  We may store information on servers around the world.
  This website is operated in Australia.
  Our hosting provider is based in Finland.
  Personal information may be disclosed to recipients overseas, including in India and the Philippines.
  The data that we collect from you may be transferred to, and stored at, a destination outside the European Economic Area.
  Your information may be shared with affiliates in other countries.
  We do not transfer your data outside the United Kingdom.
  Our Services are controlled and operated by us from the United States.
  As a global company, we may move information across international borders.
  The information we collect is governed by United States law and kept there.
  Backups are replicated to a second site in Norway.
  Inference takes place on our own hardware in Sweden.
  The Service is provided from the United States.
  If you are located outside the United States, be aware that the information you provide will be transferred to the United States.
  Our computer systems are currently based in the United States, so your personal data will be processed by us in the U.S.
  We and our vendors may process your data outside your home country.
  By registering you agree to your data being exported to countries that do not have the same data protection laws.
  We use Amazon Web Services in Virginia to host our databases.
  Your information may be processed on a server located outside the country where you live.
  Our website is maintained in the United States of America.
  Personal data is held in the UK.
  We operate internationally and may transfer information to our offices worldwide.
  Some of our service providers are located outside Australia.
  You consent to the processing and transfer of information in and to the U.S. and other countries.
  We have certified our adherence to the Safe Harbor Privacy Principles.
  Data is stored in the region that you choose.
  Information is collected, used and stored in Japan.
  Customer Content stays within the European Union at all times.
  International users consent to having their data sent to, and processed in, the USA.
  This may involve transferring your data to a country outside the EEA.
  The Site is operated in the United States and information we collect is subject to its laws.
  Please be aware that information you provide to us may be transferred outside of your home jurisdiction.
  Our databases are located in the U.S.A.
  By submitting your data you agree to its transfer, storing or processing outside the EEA.
  We are a US company and store information in the US.
  If you access our sites from outside the U.S., you consent to having your data transferred to the U.S.
  Your personal information may be accessible to staff working in Manila.
  Data may be processed by staff operating outside the EEA who work for us.
  All information you provide is stored on our secure servers in Texas.
  YOUR INFORMATION WILL BE PROCESSED IN THE UNITED STATES.
  We use cloud providers with facilities in Germany and Finland.
  Information may be stored in the cloud, including in Hong Kong.
  Our servers are in Seattle, Washington.
  We may transfer information that we collect about you to affiliated entities across borders.`,
);

quotes(
  'region',
  'card',
  `Hosted in Germany.
  EU-hosted and GDPR-ready.
  Runs on AWS eu-west-1.
  Your files never leave your machine.
  All processing happens in Canada.
  Offers EU data residency.`,
);

passesOver(
  'region',
  'privacy',
  `If you are a resident of California, you have the right to know what information we process.
  These terms are governed by the laws of England.
  You can write to us at 1 High Street, London, United Kingdom.
  If we are sold, your information may be transferred to the buyer.
  Please send us your request by post.
  Users in the European Union may complain to a supervisory authority.
  This section applies to people who reside in Nevada or Texas and whose information we hold.
  We store your data in encrypted form.
  Contact us to learn more.
  California residents may request information about what we share with third parties in California for marketing.
  We do not share information about customers in Vermont or California with other companies.
  If you are in the EU, our legal basis for processing your data is consent.
  We only ship orders to Canada and will send your address to the carrier.
  Send a written request to Acme Inc., 5 Main St, New York, NY.
  We process your information in accordance with EU law.
  Your data is processed in compliance with California law.
  Information you share may be viewed by users around the world.
  This site is intended for users in the United States.
  We send newsletters to subscribers in France in French.
  Under California law you may ask what information we have disclosed.
  Our representative in the EU can be reached by email.`,
);

passesOver(
  'region',
  'card',
  `Tracks share prices and shipping costs, and predicts customer retention in Europe.
  Filter results by region, such as Europe or Asia.
  Finds stores in Germany that are open on Sundays.
  Sends money to India and Kenya.
  Returns weather data for any city in the United States.
  Processes visa applications for travel to Japan.
  Lists data centres in Europe by their energy use.
  Send a query to get all companies registered in France.`,
);

ranks(
  'region',
  'privacy',
  `Your files are stored on servers in Ireland.
  Your information may be transferred to other countries.`,
);
